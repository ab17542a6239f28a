/* Task 5: the result first, then the loads, then the shape of the launch. */
#include "blurs.h"

TASK(5);
CHECKER(cuda);

static void expect_awkward_images_blurred(void)
{
    static const int sizes[][2] = {{1, 1}, {3, 2}, {1, 131}, {263, 1}, {131, 67}};
    for (const auto &size : sizes)
        expect_blurred(size[0], size[1]);
}

TEST(blur_result, 5, "the blur is right at every size")
{
    expect_awkward_images_blurred();
    expect_blurred(16384, 2);
    expect_blurred(2, 4099);
}

TEST(blur_fills_h100, 12, "the blur fills an H100, and still shares its loads")
{
    expect_awkward_images_blurred();
    const struct kernel_launches launch = sound_launch();
    for (int gpu = 0; gpu < GPU_COUNT; gpu++)
        if (GPUS[gpu] == &H100)
            expect_full(gpu, launch);
}

TEST(blur_fills_all, 8, "the same launch fills all four GPUs")
{
    expect_awkward_images_blurred();
    const struct kernel_launches launch = sound_launch();
    for (int gpu = GPU_COUNT - 1; gpu >= 0; gpu--)
        expect_full(gpu, launch);
}
