/* What the tests of task 5 expect of the result, the loads and the launch. */
#ifndef BLURS_H
#define BLURS_H

#include "budgets.h"
#include "images.h"

enum {
    SIDE = 256
};

static inline void expect_blurred(int width, int height)
{
    struct images images = images_create(width, height);
    check_trying("blurring an image %d wide and %d high", width, height);
    kernels_reset();
    blur(images.out.device, images.in.device, width, height);
    expect_image(&images, blurred_at);
    images_free(&images);
}

static inline struct kernel_launches sound_launch(void)
{
    expect_blurred(SIDE, SIDE);
    const struct kernel_launches launch = kernels_launches();

    const long image_bytes = (long)sizeof(float) * SIDE * SIDE;
    const long loaded = kernels_counts().loads.bytes;
    CHECK(loaded >= image_bytes,
          "The kernel loaded %ld bytes of an image of %ld. It must do the blurring itself.", loaded,
          image_bytes);
    CHECK(100 * loaded <= BLUR_MOST_LOADS_PERCENT * image_bytes,
          "The result is right, but the kernel loads %.1f%% of the image, and may load %d%%.\n"
          "Neighbours must share pixels through a tile, and a small or thin tile is mostly border.",
          100.0 * (double)loaded / (double)image_bytes, BLUR_MOST_LOADS_PERCENT);
    return launch;
}

static inline void expect_fits(int gpu, struct kernel_launches launch)
{
    CHECK(launch.count == 1, "Expected one launch, but there were %ld.", launch.count);
    const char *name = GPUS[gpu]->name;
    const int budget = shared_budget(gpu, launch.threads_in_block);
    CHECK(budget >= 0,
          "The result is right, but blocks of %ld threads cannot fill the %s with whole warps,\n"
          "however little shared memory they use. An SM there holds %d threads and %d blocks.",
          launch.threads_in_block, name, GPUS[gpu]->threads, GPUS[gpu]->blocks);
    CHECK(launch.shared_bytes <= budget,
          "The result is right, but shared memory keeps the %s below 100%% occupancy.\n"
          "A block of %ld threads has %ld bytes, and may have %d. Try: make counts",
          name, launch.threads_in_block, launch.shared_bytes, budget);
}

static inline void expect_full(int gpu, struct kernel_launches launch)
{
    expect_fits(gpu, launch);
    const long warps = launch.blocks * launch.threads_in_block / 32;
    CHECK(4 * launch.idle_warps <= warps,
          "%ld of the %ld warps neither load nor store, and at most a quarter may.\n"
          "Warps hide no waiting unless they have work. Spread it over all the threads.",
          launch.idle_warps, warps);
    CHECK(launch.most_accesses <= BLUR_MOST_ACCESSES,
          "One thread makes %ld loads and stores of global memory, and may make %d.\n"
          "Give each thread fewer pixels: use lower bands, or spread the work more evenly.",
          launch.most_accesses, BLUR_MOST_ACCESSES);
}

#endif
