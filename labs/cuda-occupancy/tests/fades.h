/* What the tests of task 1 expect of fade_timed. */
#ifndef FADES_H
#define FADES_H

#include "fade.h"
#include "images.h"

enum {
    WIDTH = 67,
    HEIGHT = 53
};

static inline void expect_timed(int side, int width = WIDTH, int height = HEIGHT)
{
    check_trying("timing blocks of %d by %d, on an image of %d by %d", side, side, width, height);
    struct images images = images_create(width, height);
    float milliseconds = -1;
    const cudaError_t error =
        fade_timed(images.out.device, images.in.device, width, height, side, &milliseconds);
    CHECK(error == cudaSuccess, "A GPU runs that block, but fade_timed returned \"%s\".",
          cudaGetErrorString(error));
    CHECK(milliseconds > 0, "Expected a time above 0 in *milliseconds, but found %g.",
          milliseconds);
    expect_image(&images, faded_at);
    images_free(&images);
}

static inline void expect_refused(const struct images *images, int side)
{
    float milliseconds = -1;
    const cudaError_t error =
        fade_timed(images->out.device, images->in.device, WIDTH, HEIGHT, side, &milliseconds);
    CHECK(error != cudaSuccess, "Expected an error, but fade_timed returned cudaSuccess.\n%s",
          milliseconds == -1 ? "cudaGetLastError clears the error, so ask once and keep the answer."
                             : "A launch failed, and was timed as if it had run.");
    CHECK(milliseconds == -1,
          "fade_timed returned an error, but also wrote %g to *milliseconds.\n"
          "Look for the error before you read the time.",
          milliseconds);
    CHECK(cudaGetLastError() == cudaSuccess,
          "fade_timed returned the error but left it behind, so the next launch would be blamed.\n"
          "cudaPeekAtLastError does not clear it.");
}

static inline void expect_failures_noticed(const struct images *images, int side)
{
    kernels_reset();
    expect_timed(side);
    for (long launch = kernels_launches().count; launch > 0; launch--) {
        check_trying("making its launch number %ld fail, as one can for lack of registers", launch);
        kernels_break_call(launch);
        expect_refused(images, side);
    }

    check_trying("offering the tuner only the side %d, and making its launch fail", side);
    kernels_break_call(1);
    const int got =
        fade_fastest_side(images->out.device, images->in.device, WIDTH, HEIGHT, &side, 1);
    CHECK(got == 0, "Expected 0, but got %d.\nOnly fade_timed can tell whether a side ran.", got);
}

#endif
