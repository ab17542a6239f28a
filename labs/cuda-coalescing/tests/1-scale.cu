/* Task 1: a first kernel. */
#include "scales.h"

#include <initializer_list>

TASK(1);
CHECKER(cuda);

/* More than 1,024 blocks of 256, so that a launch with the two swapped fails. */
static const size_t LARGE = 300007;

/* In 32 bits, it would seem to be 5. */
static const size_t HUGE_COUNT = ((size_t)1 << 33) + 5;

static void launch_kernel(unsigned blocks, unsigned threads, const float *in, float *out, size_t n)
{
    scale_kernel<<<blocks, threads>>>(in, out, n, seeded_scale(), seeded_shift());
}

TEST(scale_any_grid, 6, "the kernel does every element once, whatever the grid")
{
    expect_with_grid(1, {}, 1, 1);
    expect_with_grid(64, {}, 2, 32);
    expect_with_grid(50, {}, 2, 32);
    expect_with_grid(7, {}, 1, 1);
    expect_with_grid(0, {}, 1, 32);
    expect_with_grid(1009, {}, 3, 50);
    expect_with_grid(1009, {1, 1}, 3, 64);
    expect_with_grid(1009, {0, 3}, 3, 64);
    expect_with_grid(1009, {2, 0}, 3, 64);
    expect_with_grid(5, {}, 4, 1024);
}

TEST(scale_coalesced, 6, "neighbouring lanes use neighbouring floats")
{
    const size_t n = 20011;
    for (const unsigned threads : {128, 32, 1024}) {
        expect_with_grid(n, {}, 5, threads);
        expect_coalesced(n * sizeof(float), n * sizeof(float));
    }
}

/* In 32 bits, the last blocks would seem to be the first, and the grid would seem small. */
TEST(scale_wide_indices, 3, "indices do not overflow in a grid of over 2^32 threads")
{
    kernels_sample_blocks(8);
    expect_with_grid(5003, {}, (1U << 22) + 2, 1024);
    expect_with_grid(5003, {}, 1U << 22, 1024);
    kernels_sample_blocks(0);
    check_trying("running scale_kernel with a thread for each of %zu elements", HUGE_COUNT);
    expect_huge(HUGE_COUNT, SAMPLING_DEVICE, [](const float *in, float *out) {
        launch_kernel(HUGE_COUNT / 256 + 1, 256, in, out, HUGE_COUNT);
    });
}

TEST(scale_launches, 4, "scale_on_device launches enough threads, for any n")
{
    for (const size_t n : {1, 0, 1024, 1025})
        expect_launches(n, {});
    expect_launches(1009, {1, 0});
    expect_launches(1009, {0, 2});
    expect_launches(LARGE, {});
    expect_coalesced(LARGE * sizeof(float), LARGE * sizeof(float));

    check_trying("calling scale_on_device with n = %zu", LARGEST_SHARED_OUT);
    expect_large_shared_out(LARGEST_SHARED_OUT, 2, [](const float *in, float *out) {
        scale_on_device(in, out, LARGEST_SHARED_OUT, 2, 1);
    });
    check_trying("calling scale_on_device with n = %zu", HUGE_COUNT);
    expect_huge(HUGE_COUNT, SAMPLING_DEVICE,
                [](const float *in, float *out) { scale_on_device(in, out, HUGE_COUNT, 2, 1); });
}

TEST(scale_round_trip, 4, "scale_from_host copies in, computes on the GPU, copies out and frees")
{
    for (const size_t n : {1, 1009, 0, 100003})
        expect_from_host(n);
    check_trying("calling scale_from_host with n = %zu", HUGE_COUNT);
    expect_huge(HUGE_COUNT, SAMPLING_PAGEABLE, [](const float *in, float *out) {
        CHECK_CUDA(scale_from_host(in, out, HUGE_COUNT, 2, 1));
    });
}

TEST(scale_failed_calls, 4, "scale_from_host reports any step that fails, and still frees")
{
    expect_errors_reported(100);
}
