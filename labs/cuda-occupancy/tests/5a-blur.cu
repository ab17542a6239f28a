/* Task 5: the result first, then the loads, then the shape of the launch. */
#include "blurs.h"

TASK(5);
CHECKER(cuda);

/* Each launch must also fill the GPUs from GPUS[first] on. The H100 is the last of them. */
static void expect_awkward_images_blurred(int first)
{
    static const int sizes[][2] = {{1, 1}, {3, 2}, {1, 131}, {263, 1}, {131, 67}};
    for (const auto &size : sizes) {
        expect_blurred(size[0], size[1]);
        for (int gpu = GPU_COUNT - 1; gpu >= first; gpu--)
            expect_fits(gpu, kernels_launches());
    }
}

static void expect_filled(int first)
{
    const struct kernel_launches launch = sound_launch();
    for (int gpu = GPU_COUNT - 1; gpu >= first; gpu--)
        expect_full(gpu, launch);
    expect_awkward_images_blurred(first);
}

TEST(blur_result, 5, "the blur is right at every size")
{
    expect_awkward_images_blurred(GPU_COUNT);
    expect_blurred(LONGEST, 2);
    expect_blurred(2, 4099);
    check_trying("blurring an image %d wide and %d high", LONGEST, LONGEST);
    expect_largest_image([](float *out, const float *in) { blur(out, in, LONGEST, LONGEST); });
}

TEST(blur_fills_h100, 12, "the blur fills an H100, and still shares its loads")
{
    expect_filled(GPU_COUNT - 1);
}

TEST(blur_fills_all, 8, "the same launch fills all four GPUs")
{
    expect_filled(0);
}
