/* The results of the two filters. */
#include "filtering.h"

TASK(4);
CHECKER(plain);

/* Each of these values against each as the limit, in whole vectors and in a tail. */
static void try_awkward_limits(const struct kernel *kernel)
{
    static const float awkward[] = {-INFINITY, -1, -0.0F, 0, 1, INFINITY, NAN};
    enum {
        KINDS = sizeof awkward / sizeof *awkward,
        COUNT = 64 + KINDS
    };
    float values[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        values[i] = awkward[i % KINDS];
    for (size_t kind = 0; kind < KINDS; kind++) {
        struct trial trial = trial_start(kernel, COUNT, AT_END);
        memcpy(trial.inputs[0], values, sizeof values);
        trial.originals[0] = values;
        trial.limit = awkward[kind];
        kernel->call(&trial);
        trial_finish(kernel, &trial);
    }
}

static void try_seeded_limit(const struct kernel *kernel)
{
    struct generator numbers = {check_seed()};
    struct trial trial = trial_start(kernel, 130 + generator_below(&numbers, 400), AT_END);
    trial.limit = (float)generator_below(&numbers, 1400) / 8 - 87.5F;
    kernel->call(&trial);
    trial_finish(kernel, &trial);
}

TEST(zero_results, 4, "zero_unless_above is right for any value, length and address")
{
    try_awkward_counts(&zeroing);
    try_awkward_limits(&zeroing);
    try_seeded_limit(&zeroing);
}

TEST(keep_results, 4, "keep_above is right for any value, length and address")
{
    try_awkward_counts(&keeping);
    try_awkward_limits(&keeping);
    try_seeded_limit(&keeping);
}
