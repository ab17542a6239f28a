/* What the tests of task 1 expect of the kernel and of its host code. */
#ifndef SCALES_H
#define SCALES_H

#include "checkers/core/failures.h"
#include "costs.h"
#include "scale.h"

#include <string.h>

/* The test file defines it, so that this header stays plain C++. */
static void launch_kernel(unsigned blocks, unsigned threads, const float *in, float *out, size_t n);

static inline void expect_with_grid(size_t n, struct skips skips, unsigned blocks, unsigned threads)
{
    const char *remark = skips.in + skips.out > 0 ? ", on arrays that start at odd places" : "";
    const bool is_huge = (uint64_t)blocks * threads > UINT32_MAX;
    if (is_huge)
        remark = ": 2^32 threads or more";
    check_trying("running scale_kernel<<<%u, %u>>> with n = %zu%s", blocks, threads, n, remark);
    kernels_reset();
    expect_scales(n, skips,
                  [&](const float *in, float *out) { launch_kernel(blocks, threads, in, out, n); });
    const long stored = kernels_counts().stores.bytes / (long)sizeof(float);
    CHECK(
        stored <= (long)n,
        "It stores %ld elements, where there are only %zu, so several threads do the same ones.%s",
        stored, n, is_huge ? "\nHas an index or a stride wrapped around, in 32 bits?" : "");
}

static inline void expect_launches(size_t n, struct skips skips)
{
    check_trying("calling scale_on_device with n = %zu%s", n,
                 skips.in + skips.out > 0 ? ", on arrays that start at odd places" : "");
    kernels_reset();
    expect_scales(n, skips, [&](const float *in, float *out) {
        scale_on_device(in, out, n, seeded_scale(), seeded_shift());
    });
    expect_parallel(n * sizeof(float), 2);
}

static inline float host_input(size_t i)
{
    return (float)(generator_mix(check_seed() + i) % LIMIT) / EIGHTHS;
}

/* Within a round of failures_next, it expects an error if a call was made to fail. */
static inline void expect_from_host(size_t n)
{
    check_trying("calling scale_from_host with n = %zu", n);
    float *in = floats_on_host(n);
    float *out = floats_on_host(n + 1);
    for (size_t i = 0; i < n; i++)
        in[i] = host_input(i);
    kernels_reset();
    kernels_break_call(0);
    const cudaError_t error = scale_from_host(in, out, n, seeded_scale(), seeded_shift());
    const bool failed = failures_stop();
    const char *broken = kernels_broken_call();
    CHECK(failed || error == cudaSuccess, "It returned the error \"%s\".",
          cudaGetErrorString(error));
    CHECK(!failed || error != cudaSuccess, "A call failed, yet it returned cudaSuccess.%s",
          broken && strstr(broken, "launch") ? "\nOnly cudaGetLastError() reports a failed launch."
                                             : "");
    CHECK(!kernels_leak(), "The memory from %s was never freed.", kernels_leak());
    for (size_t i = 0; i < n; i++)
        CHECK(in[i] == host_input(i), "It changed in, which is an input.");
    if (!failed) {
        expect_scaled(in, out, n);
        CHECK(isnan(out[n]), "The float just after the end of out was overwritten.");
        expect_parallel(n * sizeof(float), 2);
    }
    free(in);
    free(out);
}

static inline void expect_errors_reported(size_t n)
{
    while (failures_next()) {
        expect_from_host(n);
        cudaGetLastError();
    }
}

#endif
