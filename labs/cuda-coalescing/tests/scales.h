/* What the tests of task 1 expect of the kernel and of its host code. */
#ifndef SCALES_H
#define SCALES_H

#include "costs.h"
#include "scale.h"

#include <string.h>

/* The test file defines it, so that this header stays plain C++. */
static void launch_kernel(unsigned blocks, unsigned threads, const float *in, float *out, size_t n);

static inline void expect_with_grid(size_t n, size_t skip, unsigned blocks, unsigned threads)
{
    const char *remark = skip > 0 ? ", on arrays that start one float into their allocations" : "";
    const bool is_huge = (uint64_t)blocks * threads > UINT32_MAX;
    if (is_huge)
        remark = ": 2^32 threads or more";
    check_trying("running scale_kernel<<<%u, %u>>> with n = %zu%s", blocks, threads, n, remark);
    kernels_reset();
    expect_scales(n, skip,
                  [&](const float *in, float *out) { launch_kernel(blocks, threads, in, out, n); });
    const long stored = kernels_counts().stores.bytes / (long)sizeof(float);
    CHECK(
        stored <= (long)n,
        "It stores %ld elements, where there are only %zu, so several threads do the same ones.%s",
        stored, n, is_huge ? "\nHas an index or a stride wrapped around, in 32 bits?" : "");
}

/* What scale_from_host returned. If that is cudaSuccess, the result has been checked. */
static inline cudaError_t try_from_host(size_t n)
{
    float *in = floats_on_host(n);
    float *out = floats_on_host(n + 1);
    for (size_t i = 0; i < n; i++)
        in[i] = (float)(generator_mix(check_seed() + i) % LIMIT);
    kernels_reset();
    const cudaError_t error = scale_from_host(in, out, n, seeded_scale(), seeded_shift());
    const char *broken = kernels_broken_call();
    CHECK(broken || error == cudaSuccess, "It returned the error \"%s\".",
          cudaGetErrorString(error));
    CHECK(!broken || error != cudaSuccess, "The test made %s fail, yet it returned cudaSuccess.%s",
          broken,
          strstr(broken, "launch") ? "\nOnly cudaGetLastError() reports a failed launch." : "");
    CHECK(!kernels_leak(), "The memory from %s was never freed.", kernels_leak());
    if (!broken) {
        expect_scaled(in, out, n);
        CHECK(isnan(out[n]), "The float just after the end of out was overwritten.");
        expect_parallel(n * sizeof(float), 2);
    }
    free(in);
    free(out);
    return error;
}

static inline void expect_errors_reported(size_t n)
{
    for (long step = 1;; step++) {
        check_trying("making step %ld fail, of its allocations, copies and launches", step);
        cudaGetLastError();
        kernels_break_call(step);
        if (try_from_host(n) == cudaSuccess)
            break;
    }
}

#endif
