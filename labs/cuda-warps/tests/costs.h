/* What the tests expect of the checker's counts, for the last call, and the largest size. */
#ifndef COSTS_H
#define COSTS_H

#include "checkers/cuda/sampling.h"
#include "expect.h"

/* The largest n. Only a few blocks of such a launch run, so that case must be a test's last. */
static const size_t LARGEST = (size_t)1 << 28;

template <class Type> static inline Type *sparse(const char *name, size_t count)
{
    return (Type *)sampling_array(name, count * sizeof(Type), SAMPLING_DEVICE);
}

static inline void trying_largest(const char *function)
{
    check_trying("calling %s with n = 2^28, and running only a few of its blocks", function);
}

static inline void expect_parallel(void)
{
    const long most = kernels_launches().most_accesses;
    CHECK(most <= MOST_ACCESSES,
          "The result is right, but one thread makes %ld loads and stores, and may make %ld.\n"
          "Share the work among more threads.",
          most, MOST_ACCESSES);
}

/* The input is n elements of 4 bytes. */
static inline void expect_lean(size_t n)
{
    expect_parallel();
    const struct traffic loads = kernels_counts().loads;
    const double readings = (double)loads.bytes / (4.0 * (double)n);
    CHECK(readings >= 1 && readings <= MOST_READINGS,
          "The result is right, but kernels load %.1f times as many bytes as the input has.\n"
          "The target is from 1 to %ld.",
          readings, MOST_READINGS);
    const double useful = 100.0 * (double)loads.bytes / (32.0 * (double)loads.sectors);
    CHECK(useful >= LEAST_USEFUL_PERCENT,
          "The result is right, but only %.0f%% of the bytes that its loads move are used.\n"
          "The target is %ld%%. %s",
          useful, LEAST_USEFUL_PERCENT, kernels_explain(WASTED_SECTORS));
}

static inline void expect_few_atomics(size_t n, long elements_for_one)
{
    const long atomics = kernels_counts().atomics;
    CHECK(
        atomics <= (long)n / elements_for_one,
        "The result is right, but it makes %ld atomic calls, and may make %ld: one for every %ld\n"
        "elements. Atomics on one address are serialised, so let one thread act for many.",
        atomics, (long)n / elements_for_one, elements_for_one);
}

#endif
