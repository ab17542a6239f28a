/* Calls of a kernel on seeded inputs, at awkward lengths and addresses. */
#ifndef TRIAL_H
#define TRIAL_H

#include "generator.h"
#include "guards.h"

#include <math.h>

enum {
    OUTPUT = 2, /* Its index among the arrays, after those of the inputs. */
    SHORT_COUNTS = 41,
    LONG_COUNT = 10000,
    LONG_SPREAD = 1000,
    POOL_STARTS = 64
};

struct trial {
    size_t count;
    float *inputs[OUTPUT];
    const float *originals[OUTPUT];
    float *output;
    float limit;   /* For a filter. */
    float total;   /* What a dot product returned. */
    size_t length; /* What keep_above returned. */
};

struct kernel {
    const char *name;
    const char *arrays[ARRAYS]; /* Their names, or NULL for those that it lacks. */
    float (*draw)(struct generator *numbers);
    void (*call)(void *trial);
    void (*check)(const struct trial *trial);
};

/* Some tests run under Cachegrind, which is slow, so inputs are drawn once and then only copied. */
static inline const float *pool_of(const struct kernel *kernel, int input, size_t count)
{
    static float pools[OUTPUT][ROOM_FLOATS];
    static size_t drawn[OUTPUT];
    static struct generator numbers[OUTPUT];
    if (drawn[input] == 0)
        numbers[input] = (struct generator){generator_mix(check_seed()) + (uint64_t)input};
    while (drawn[input] < count + POOL_STARTS)
        pools[input][drawn[input]++] = kernel->draw(&numbers[input]);
    return pools[input];
}

/* The count at which costs are measured. */
static inline size_t measured_count(void)
{
    struct generator numbers = {check_seed()};
    return (LONG_COUNT + generator_below(&numbers, LONG_SPREAD)) / 8 * 8 + 7;
}

static inline struct trial trial_start(const struct kernel *kernel, size_t count,
                                       enum placement placement)
{
    static const float limits[PLACEMENTS] = {0.5F, -20.25F, 0, 30};
    start_activity("calling %s on %zu float%s", kernel->name, count, plural(count));
    struct trial trial = {.count = count, .limit = limits[placement]};
    for (int input = 0; input < OUTPUT && kernel->arrays[input]; input++) {
        trial.originals[input] =
            pool_of(kernel, input, count) + (7 * count + 16UL * placement) % POOL_STARTS;
        trial.inputs[input] = place_array(input, kernel->arrays[input], count, placement);
        memcpy(trial.inputs[input], trial.originals[input], count * sizeof(float));
    }
    if (kernel->arrays[OUTPUT])
        trial.output = place_array(OUTPUT, kernel->arrays[OUTPUT], count, placement);
    return trial;
}

static inline void trial_finish(const struct kernel *kernel, const struct trial *trial)
{
    for (int i = 0; i < ARRAYS; i++)
        if (kernel->arrays[i])
            check_margins(i);
    for (int input = 0; input < OUTPUT && trial->inputs[input]; input++)
        CHECK(memcmp((const void *)trial->inputs[input], (const void *)trial->originals[input],
                     trial->count * sizeof(float)) == 0,
              "The input %s was changed.", kernel->arrays[input]);
    kernel->check(trial);
}

static inline void try_count(const struct kernel *kernel, size_t count)
{
    for (enum placement placement = 0; placement < PLACEMENTS; placement++) {
        struct trial trial = trial_start(kernel, count, placement);
        kernel->call(&trial);
        trial_finish(kernel, &trial);
    }
}

/* Every short count, those around the likely lengths of an unrolled loop, and two seeded ones. */
static inline void try_awkward_counts(const struct kernel *kernel)
{
    static const size_t counts[] = {0, 48, 63, 64, 65, 96, 127, 128, 129, 255, 256};
    for (size_t count = 1; count < SHORT_COUNTS; count++)
        try_count(kernel, count);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        try_count(kernel, counts[i]);
    struct generator numbers = {check_seed()};
    try_count(kernel, 130 + generator_below(&numbers, 400));
    try_count(kernel, 1025 + generator_below(&numbers, 400));
}

/* For an element of an output that differs from what was expected. */
static inline void check_written(const char *name, const struct trial *trial, size_t i)
{
    CHECK(!is_poison(&trial->output[i], 1), "%s[%zu] was never set.%s", name, i,
          trial->count - i <= 8 ? " Do you finish the floats after the last whole vector?" : "");
}

#endif
