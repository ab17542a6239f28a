/* What the tests of task 1 try. */
#ifndef FUSED_TRIALS_H
#define FUSED_TRIALS_H

#include "apart.h"
#include "checkers/cuda/streams.h"
#include "expect.h"

/* The test file defines these, since the linters read no launch in a header. */
static void launch_apart(struct job job, float *product);
static void launch_poison(float *array, cudaStream_t stream);

static void try_fused_right(void)
{
    const size_t sizes[] = {1, 0, 7, 256, 257, 1009, 4099, seeded_size(258, 4098)};
    for (const size_t n : sizes) {
        kernels_reset();
        expect_fused(n, {0, 0, 0, 0});
        CHECK(kernels_counts().stores.bytes >= (long)(n * sizeof(float)),
              "The result is right, but kernels stored only %ld of its %zu bytes.",
              kernels_counts().stores.bytes, n * sizeof(float));
        CHECK(kernels_launches().count <= 1,
              "The result is right, but it takes %ld launches, not 1.", kernels_launches().count);
    }
    expect_fused(1009, {1, 0, 0, 0});
    expect_fused(1009, {0, 2, 0, 0});
    expect_fused(1009, {0, 0, 3, 0});
    expect_fused(1009, {0, 0, 0, 1});
    const size_t skips[] = {seeded_size(0, 3), seeded_size(0, 3), seeded_size(0, 3),
                            seeded_size(0, 3)};
    expect_fused(seeded_size(8, 1008), skips);

    check_trying("calling fused_launch with n = %zu", HUGE_COUNT);
    expect_huge_job(SAMPLING_DEVICE, HUGE_COUNT,
                    [](struct job job) { CHECK_CUDA(fused_launch(job, NULL)); });
}

static void try_fused_failed_calls(void)
{
    check_trying("calling fused_launch with n = 37");
    expect_on_device(37, {0, 0, 0, 0}, [](struct job job) {
        while (failures_next()) {
            expect_reported(fused_launch(job, NULL));
            cudaGetLastError();
        }
    });
}

static double floats_moved(size_t n)
{
    const struct kernel_counts counts = kernels_counts();
    return 32.0 * (double)(counts.loads.sectors + counts.stores.sectors) /
           (double)(n * sizeof(float));
}

static void try_fused_moves_less(void)
{
    const size_t n = 1 << 20;
    const size_t few = 7000;
    check_trying("running the two kernels of apart.h");
    struct floats product = floats_poisoned("product", few);
    expect_on_device(few, {0, 0, 0, 0}, [&](struct job job) { launch_apart(job, product.device); });
    CHECK(floats_moved(few) == 6, "They move %.2f floats for each element, not 6.",
          floats_moved(few));

    kernels_reset();
    expect_fused(n, {0, 0, 0, 0});
    CHECK(floats_moved(n) >= 4,
          "The result is right, but kernels move only %.2f floats for each element, and the job\n"
          "needs 4. Do all of it on the GPU.",
          floats_moved(n));
    CHECK(kernels_launches().count == 1,
          "The result is right, but it takes %ld launches, not 1, and they move %.2f floats for\n"
          "each element.",
          kernels_launches().count, floats_moved(n));
    CHECK(floats_moved(n) <= MOST_FLOATS_MOVED,
          "The result is right, but its sectors come to %.2f floats for each element. The target\n"
          "is at most %.0f. Does it store the product, or waste sectors? %s",
          floats_moved(n), MOST_FLOATS_MOVED, kernels_explain(WASTED_SECTORS));
    const long most = kernels_launches().most_accesses / 4;
    CHECK(most <= MOST_FOR_A_THREAD,
          "The result is right, but one thread does about %ld elements, and may do at most %ld.",
          most, MOST_FOR_A_THREAD);
}

static void try_fused_in_stream(void)
{
    cudaStream_t stream;
    CHECK_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    check_trying("calling fused_launch in stream 1, behind a kernel of the test's that writes d");
    expect_on_device(1009, {0, 0, 0, 0}, [&](struct job job) {
        launch_poison(job.d, stream);
        kernels_reset();
        CHECK_CUDA(fused_launch(job, stream));
        CHECK(kernels_launches().count > 0, "It launched no kernel.");
        CHECK(streams_unfinished(), "It waited for the GPU. It should only queue the kernel.");
        CHECK_CUDA(cudaStreamSynchronize(stream));
        CHECK(!streams_unfinished(), "Stream 1 is empty, yet this may still be running:\n%s.",
              streams_unfinished());
    });
}

#endif
