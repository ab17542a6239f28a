/* Task 1 on seeded sizes and grids. */
#include "tests/scales.h"

TASK(1);
CHECKER(cuda);

static void launch_kernel(unsigned blocks, unsigned threads, const float *in, float *out, size_t n)
{
    scale_kernel<<<blocks, threads>>>(in, out, n, seeded_scale(), seeded_shift());
}

TEST(scale_any_grid, 6, "the kernel does every element once, for any size and grid")
{
    struct generator numbers = {check_seed()};
    expect_with_grid(2 + generator_below(&numbers, 20), {}, 1, 1);
    expect_with_grid(0, {}, 2, 64);
    for (size_t i = 0; i < 4; i++) {
        const unsigned blocks = 2 + generator_below(&numbers, 4);
        const unsigned threads = 2 + generator_below(&numbers, 100);
        const size_t n = (i % 2 ? 3 * blocks * threads : 1) + generator_below(&numbers, threads);
        expect_with_grid(n, {i / 2, i / 2}, blocks, threads);
    }
}

TEST(scale_coalesced, 6, "neighbouring lanes use neighbouring floats, in any whole warps")
{
    struct generator numbers = {check_seed()};
    const size_t n = 8000 + generator_below(&numbers, 2000);
    const unsigned blocks = 2 + generator_below(&numbers, 4);
    expect_with_grid(n, {}, blocks, 32 * (1 + generator_below(&numbers, 6)));
    expect_coalesced(n * sizeof(float), n * sizeof(float));
}

TEST(scale_wide_indices, 3, "indices do not overflow in any grid of over 2^32 threads")
{
    struct generator numbers = {check_seed()};
    kernels_sample_blocks(8);
    const size_t n = 4100 + generator_below(&numbers, 1000);
    expect_with_grid(n, {}, (1U << 22) + 1 + generator_below(&numbers, 2), 1024);
}

TEST(scale_launches, 4, "scale_on_device launches enough threads, for any n")
{
    struct generator numbers = {check_seed()};
    const size_t small = 1 + generator_below(&numbers, 2000);
    /* More than 1,024 blocks of 256, so that a launch with the two swapped fails. */
    const size_t large = 263000 + generator_below(&numbers, 2000);
    expect_launches(0, {});
    expect_launches(small, {1, 1});
    expect_launches(large, {});
    expect_coalesced(large * sizeof(float), large * sizeof(float));
}

TEST(scale_round_trip, 4, "scale_from_host copies, computes and frees, for any n")
{
    struct generator numbers = {check_seed()};
    expect_from_host(300 + generator_below(&numbers, 700));
    expect_from_host(0);
}

TEST(scale_failed_calls, 4, "scale_from_host reports any step that fails, for any n")
{
    struct generator numbers = {check_seed()};
    expect_errors_reported(2 + generator_below(&numbers, 98));
}
