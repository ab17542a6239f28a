/* Holds a kernel's counts against the limits in lanes.h and filter.h. */
#ifndef COSTS_H
#define COSTS_H

#include "checkers/memory/misses.h"
#include "lanes.h"
#include "trial.h"

struct cost {
    struct cache_counts counts;
    size_t elements;
};

/* What a long call costs, once the kernel has proved right. A filter passes half of its values. */
static inline struct cost measure_cost(const struct kernel *kernel)
{
    try_awkward_counts(kernel);
    const size_t count = measured_count();
    struct trial trial = trial_start(kernel, count, STAGGERED);
    const struct cache_counts counts = cachegrind_count(kernel->call, &trial);
    trial_finish(kernel, &trial);
    return (struct cost){counts, count};
}

static inline void check_limit(struct cost cost, long total, const char *what, double most,
                               const char *advice)
{
    const double each = (double)total / (double)cost.elements;
    CHECK(each <= most,
          "The result is right, but takes %.2f %s for each element.\n"
          "The target is at most %g. %s\n\n%s",
          each, what, most, advice, cachegrind_branch_picture());
}

/* advice says what the likely cause is, for this kernel. */
static inline void check_in_vectors(struct cost cost, const char *advice)
{
    check_limit(cost, cost.counts.instructions, "instructions", MOST_INSTRUCTIONS, advice);
    check_limit(cost, cost.counts.reads + cost.counts.writes, "accesses to memory", MOST_ACCESSES,
                "Load and store whole vectors: unrolling alone saves no access.");
    check_limit(cost, cost.counts.branches, "branches", MOST_BRANCHES,
                "One branch for each vector is enough.");
}

#endif
