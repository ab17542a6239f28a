/* The filters on awkward values and limits. */
#ifndef FILTER_LIMITS_H
#define FILTER_LIMITS_H

#include "trial.h"

#include <float.h>

static void try_values(const struct kernel *kernel, const float *values, size_t count, float limit)
{
    struct trial trial = trial_start(kernel, count, AT_END);
    memcpy(arrays[0].data, values, count * sizeof *values);
    trial.originals[0] = values;
    trial.limit = limit;
    kernel->call(&trial);
    trial_finish(kernel, &trial);
}

/* Each of these values against each as the limit, in every lane and at every place in a tail. */
static void try_awkward_limits(const struct kernel *kernel)
{
    static const float awkward[] = {-INFINITY, -FLT_MAX,     -1,  -FLT_TRUE_MIN,   -0.0F,
                                    0,         FLT_TRUE_MIN, 1,   1 + FLT_EPSILON, FLT_MAX,
                                    INFINITY,  NAN,          -NAN};
    enum {
        KINDS = sizeof awkward / sizeof *awkward,
        COUNT = 64 + 7
    };
    float values[COUNT + KINDS];
    for (size_t i = 0; i < COUNT + KINDS; i++)
        values[i] = awkward[i % KINDS];
    for (size_t kind = 0; kind < KINDS; kind++)
        for (size_t first = 0; first < KINDS; first++)
            try_values(kernel, values + first, COUNT, awkward[kind]);
}

static void try_seeded_limit(const struct kernel *kernel)
{
    struct generator numbers = {check_seed()};
    struct trial trial = trial_start(kernel, 130 + generator_below(&numbers, 400), AT_END);
    trial.limit = (float)generator_below(&numbers, 1400) / 8 - 87.5F;
    kernel->call(&trial);
    trial_finish(kernel, &trial);
}

/* Random values never pass, or fail, for long at a stretch. */
static void try_all_or_none(const struct kernel *kernel)
{
    enum {
        COUNT = 1023
    };
    float values[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        values[i] = (float)i;
    const float limits[] = {-1, 700, COUNT};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        try_values(kernel, values, COUNT, limits[i]);
}

static void try_limits(const struct kernel *kernel)
{
    try_awkward_limits(kernel);
    try_seeded_limit(kernel);
    try_all_or_none(kernel);
}

#endif
