/* Task 5 on seeded images. */
#include "tests/blurs.h"

TASK(5);
CHECKER(cuda);

/* Both sides are odd, so that no tile fits. */
static void expect_seeded_image_blurred(void)
{
    struct generator numbers = {check_seed()};
    const int width = 133 + 2 * (int)generator_below(&numbers, 10);
    expect_blurred(width, 35 + 2 * (int)generator_below(&numbers, 20));
}

TEST(blur_result, 5, "the blur is right at any size")
{
    struct generator numbers = {check_seed()};
    expect_blurred(1, 1);
    expect_seeded_image_blurred();
    expect_blurred(1025 + (int)generator_below(&numbers, 1000), 2);
    expect_blurred(3, 257 + (int)generator_below(&numbers, 300));
}

TEST(blur_fills_h100, 12, "the blur of any image fills an H100, and still shares its loads")
{
    expect_seeded_image_blurred();
    const struct kernel_launches launch = sound_launch();
    for (int gpu = 0; gpu < GPU_COUNT; gpu++)
        if (GPUS[gpu] == &H100)
            expect_full(gpu, launch);
}

TEST(blur_fills_all, 8, "the same launch fills all four GPUs")
{
    expect_seeded_image_blurred();
    const struct kernel_launches launch = sound_launch();
    for (int gpu = 0; gpu < GPU_COUNT; gpu++)
        expect_full(gpu, launch);
}
