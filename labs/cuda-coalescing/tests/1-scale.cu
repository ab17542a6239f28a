/* Task 1: a first kernel. */
#include "scales.h"

TASK(1);
CHECKER(cuda);

/* More than 1,024 blocks of 256, so that a launch with the two swapped fails. */
static const size_t LARGE = 300007;

static void launch_kernel(unsigned blocks, unsigned threads, const float *in, float *out, size_t n)
{
    scale_kernel<<<blocks, threads>>>(in, out, n, seeded_scale(), seeded_shift());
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
            scale_on_device(in, out, n, seeded_scale(), seeded_shift());
        });
        expect_parallel(n * sizeof(float), 2);
    }
    expect_coalesced(LARGE * sizeof(float), LARGE * sizeof(float));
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
    expect_errors_reported(100);
}
