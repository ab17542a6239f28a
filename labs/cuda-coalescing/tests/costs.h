/* What the tests expect of the checker's counts, since the last kernels_reset. */
#ifndef COSTS_H
#define COSTS_H

#include "checkers/cuda/sampling.h"
#include "expect.h"

static const double LEAST_USEFUL_PERCENT = 90;
static const long MAX_FOR_A_THREAD = 64;
static const size_t LARGEST_SHARED_OUT = 1 << 20;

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

/* One element takes `accesses` loads and stores. */
static inline void expect_shared_out(long accesses)
{
    const long most = kernels_launches().most_accesses / accesses;
    CHECK(most <= MAX_FOR_A_THREAD,
          "It works, but one thread does about %ld elements, and may do at most %ld.\n"
          "A GPU needs many thousands of threads to keep its memory busy.",
          most, MAX_FOR_A_THREAD);
}

/* Kernels did the work, and their threads shared it. */
static inline void expect_parallel(size_t bytes_stored, long accesses)
{
    const long stored = kernels_counts().stores.bytes;
    CHECK(stored >= (long)bytes_stored,
          "The result is right, but kernels stored only %ld of its %zu bytes. Do it on the GPU.",
          stored, bytes_stored);
    expect_shared_out(accesses);
}

/* Calls launch(in, out) on arrays of that many floats. To save time only a few blocks run, so the
 * result is not checked. */
template <class Launch> void expect_large_shared_out(size_t count, long accesses, Launch launch)
{
    float *arrays[2];
    for (float *&array : arrays) {
        CHECK_CUDA(cudaMalloc(&array, count * sizeof(float)));
        CHECK_CUDA(cudaMemset(array, 0, count * sizeof(float)));
    }
    kernels_reset();
    kernels_sample_blocks(2);
    launch(arrays[0], arrays[1]);
    kernels_sample_blocks(0);
    CHECK_CUDA(cudaGetLastError());
    expect_shared_out(accesses);
    for (float *array : arrays)
        CHECK_CUDA(cudaFree(array));
}

/* Calls run(in, out) on arrays far too large to fill. Only more of these may follow in a test. */
template <class Run> void expect_huge(size_t count, enum sampling_memory memory, Run run)
{
    const float *in = (float *)sampling_array("in", count * sizeof(float), memory);
    float *out = (float *)sampling_array("out", count * sizeof(float), memory);
    run(in, out);
    sampling_expect_read(in);
    sampling_expect_written(out);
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
