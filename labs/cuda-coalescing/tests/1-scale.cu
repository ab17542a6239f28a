/* Task 1: a first kernel. */
#include "costs.h"
#include "scale.h"

#include <string.h>

TASK(1);
CHECKER(cuda);

/* More than 1,024 blocks of 256, so that a launch with the two swapped fails. */
static const size_t LARGE = 300007;

static void expect_with_grid(size_t n, size_t skip, unsigned blocks, unsigned threads)
{
    const char *remark = skip > 0 ? ", on arrays that start one float into their allocations" : "";
    const bool is_huge = (uint64_t)blocks * threads > UINT32_MAX;
    if (is_huge)
        remark = ": 2^32 threads or more";
    check_trying("running scale_kernel<<<%u, %u>>> with n = %zu%s", blocks, threads, n, remark);
    kernels_reset();
    expect_scales(n, skip, [&](const float *in, float *out) {
        scale_kernel<<<blocks, threads>>>(in, out, n, SCALE, SHIFT);
    });
    const long stored = kernels_counts().stores.bytes / (long)sizeof(float);
    CHECK(
        stored <= (long)n,
        "It stores %ld elements, where there are only %zu, so several threads do the same ones.%s",
        stored, n, is_huge ? "\nHas an index or a stride wrapped round, in 32 bits?" : "");
}

TEST(scale_any_grid, 6, "the kernel does every element once, whatever the grid")
{
    expect_with_grid(1, 0, 1, 1);
    expect_with_grid(64, 0, 2, 32);
    expect_with_grid(50, 0, 2, 32);
    expect_with_grid(7, 0, 1, 1);
    expect_with_grid(0, 0, 1, 32);
    expect_with_grid(1009, 0, 3, 50);
    expect_with_grid(1009, 1, 3, 64);
    expect_with_grid(5, 0, 4, 1024);
}

TEST(scale_coalesced, 6, "neighbouring lanes use neighbouring floats")
{
    const size_t n = 20011;
    expect_with_grid(n, 0, 5, 128);
    expect_coalesced(n * sizeof(float), n * sizeof(float));
}

/* In 32 bits, the last blocks would seem to be the first, and the grid would seem small. */
TEST(scale_wide_indices, 3, "indices do not overflow in a grid of over 2^32 threads")
{
    kernels_sample_blocks(8);
    expect_with_grid(5003, 0, (1U << 22) + 2, 1024);
    expect_with_grid(5003, 0, 1U << 22, 1024);
}

TEST(scale_launches, 4, "scale_on_device launches enough threads, for any n")
{
    static const size_t sizes[] = {1, 0, 1009, 1024, 1025, LARGE};
    for (const size_t n : sizes) {
        check_trying("calling scale_on_device with n = %zu", n);
        kernels_reset();
        expect_scales(n, n == 1009, [&](const float *in, float *out) {
            scale_on_device(in, out, n, SCALE, SHIFT);
        });
        expect_parallel(n * sizeof(float), 2);
    }
    expect_coalesced(LARGE * sizeof(float), LARGE * sizeof(float));
}

/* What scale_from_host returned. If that is cudaSuccess, the result has been checked. */
static cudaError_t try_from_host(size_t n)
{
    float *in = floats_on_host(n);
    float *out = floats_on_host(n + 1);
    for (size_t i = 0; i < n; i++)
        in[i] = (float)(generator_mix(check_seed() + i) % LIMIT);
    kernels_reset();
    const cudaError_t error = scale_from_host(in, out, n, SCALE, SHIFT);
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

TEST(scale_round_trip, 4, "scale_from_host copies in, computes on the GPU, copies out and frees")
{
    static const size_t sizes[] = {1, 1009, 0};
    for (const size_t n : sizes) {
        check_trying("calling scale_from_host with n = %zu", n);
        try_from_host(n);
    }
}

TEST(scale_reports_errors, 4, "scale_from_host reports any step that fails, and still frees")
{
    for (long step = 1;; step++) {
        check_trying("making step %ld fail, of its allocations, copies and launches", step);
        cudaGetLastError();
        kernels_break_call(step);
        if (try_from_host(100) == cudaSuccess)
            break;
    }
}
