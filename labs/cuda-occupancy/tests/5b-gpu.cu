/* On a real GPU, for no points: large images, and the calculator beside CUDA's own. */
#include "fade.h"
#include "images.h"
#include "occupancy.h"

TASK(5);
CHECKER(gpu);

TEST(gpu_images, 0, "large images are faded and blurred on a real GPU")
{
    struct images images = images_create(4099, 2053);
    check_trying("fading an image %d wide and %d high", images.width, images.height);
    const int sides[] = {1, 48, 16};
    const int side = fade_fastest_side(images.out.device, images.in.device, images.width,
                                       images.height, sides, 3);
    CHECK(side == 1 || side == 16,
          "Of the sides 1, 48 and 16, the tuner chose %d, which never ran.", side);
    expect_image(&images, faded_at);
    images_free(&images);

    images = images_create(4099, 2053);
    check_trying("blurring an image %d wide and %d high", images.width, images.height);
    blur(images.out.device, images.in.device, images.width, images.height);
    expect_image(&images, blurred_at);
    images_free(&images);
}

#ifdef __NVCC__
/* It is never launched. The more values it holds, the more registers it needs. */
template <int VALUES> static __global__ void hold(volatile float *data)
{
    float values[VALUES];
#pragma unroll
    for (int i = 0; i < VALUES; i++)
        values[i] = data[i];
#pragma unroll
    for (int i = 0; i < VALUES; i++)
        data[i] = values[VALUES - 1 - i];
}

static void expect_agreement(const struct gpu *gpu, const void *kernel)
{
    cudaFuncAttributes needs;
    CHECK_CUDA(cudaFuncGetAttributes(&needs, kernel));
    for (int threads = 1; threads <= MOST_BLOCK_THREADS; threads += 11) {
        for (int bytes = 0; bytes <= 48 * 1024; bytes += 397) {
            const struct block block = {threads, needs.numRegs, bytes};
            check_trying("fitting %d threads, %d registers and %d shared bytes on your %s", threads,
                         block.registers, block.shared_bytes, gpu->name);
            int expected = 0;
            CHECK_CUDA(
                cudaOccupancyMaxActiveBlocksPerMultiprocessor(&expected, kernel, threads, bytes));
            const int got = occupancy_of(gpu, block).blocks;
            CHECK(got == expected, "CUDA says %d blocks, but your calculator says %d.", expected,
                  got);
        }
    }
}

TEST(gpu_calculator, 0, "the calculator agrees with CUDA about your own GPU")
{
    cudaDeviceProp device;
    CHECK_CUDA(cudaGetDeviceProperties(&device, 0));
    const struct gpu gpu = {device.name,
                            10 * device.major + device.minor,
                            device.maxThreadsPerMultiProcessor,
                            device.maxBlocksPerMultiProcessor,
                            (int)device.sharedMemPerMultiprocessor,
                            (int)device.reservedSharedMemPerBlock,
                            device.major < 8 ? T4.shared_granule : H100.shared_granule};
    expect_agreement(&gpu, (const void *)hold<1>);
    expect_agreement(&gpu, (const void *)hold<31>);
    expect_agreement(&gpu, (const void *)hold<75>);
    expect_agreement(&gpu, (const void *)hold<130>);
}
#endif
