/* What the tests expect of the checker's counts, since the last kernels_reset. */
#ifndef COSTS_H
#define COSTS_H

#include "expect.h"

static const double LEAST_USEFUL_PERCENT = 90;
static const long MAX_FOR_A_THREAD = 64;

static inline double useful_percent(struct traffic traffic)
{
    return traffic.sectors == 0 ? 0
                                : 100.0 * (double)traffic.bytes / (32.0 * (double)traffic.sectors);
}

static inline void expect_useful(const char *what, struct traffic traffic)
{
    CHECK(useful_percent(traffic) >= LEAST_USEFUL_PERCENT,
          "The result is right, but its %s take %.1f sectors per request, and only %.1f%% of the "
          "bytes\nthat they move are used. The target is %.0f%%. %s",
          what, (double)traffic.sectors / (double)traffic.requests, useful_percent(traffic),
          LEAST_USEFUL_PERCENT, kernels_explain(WASTED_SECTORS));
}

/* Kernels did the work, and their threads shared it. One element takes `accesses` loads and stores.
 */
static inline void expect_parallel(size_t bytes_stored, long accesses)
{
    const long stored = kernels_counts().stores.bytes;
    CHECK(stored >= (long)bytes_stored,
          "The result is right, but kernels stored only %ld of its %zu bytes. Do it on the GPU.",
          stored, bytes_stored);
    const long most = kernels_launches().most_accesses / accesses;
    CHECK(most <= MAX_FOR_A_THREAD,
          "The result is right, but one thread does about %ld elements, and may do at most %ld.\n"
          "A GPU needs many thousands of threads to keep its memory busy.",
          most, MAX_FOR_A_THREAD);
}

/* Nothing is moved twice, and no sector is moved for a small part of it. */
static inline void expect_coalesced(size_t bytes_loaded, size_t bytes_stored)
{
    const struct kernel_counts counts = kernels_counts();
    expect_useful("loads", counts.loads);
    expect_useful("stores", counts.stores);
    CHECK(counts.loads.bytes + counts.stores.bytes <= 5 * (long)(bytes_loaded + bytes_stored) / 4,
          "The result is right, but it loads %ld bytes and stores %ld, where %zu and %zu would do.",
          counts.loads.bytes, counts.stores.bytes, bytes_loaded, bytes_stored);
}

#endif
