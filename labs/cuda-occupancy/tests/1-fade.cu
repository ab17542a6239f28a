/* Task 1. Under the checker, events count the steps that warps take, so no clock decides a test. */
#include "fades.h"

#include <initializer_list>

TASK(1);
CHECKER(cuda);

TEST(failed_launch, 8, "a launch that fails gives an error, not a time")
{
    struct images images = images_create(WIDTH, HEIGHT);
    for (const int side : {48, 33}) {
        check_trying("timing blocks of %d by %d, which is %d threads", side, side, side * side);
        expect_refused(&images, side);
    }
    for (const int side : {32, 7, 1}) {
        check_trying("timing blocks of %d by %d", side, side);
        expect_timed(side);
    }
    expect_failures_noticed(&images, 16);
    images_free(&images);
}

TEST(fastest_side, 7, "the tuner picks the fastest side that ran")
{
    static const struct {
        int sides[4];
        int fastest;
    } trials[] = {
        {{2, 16, 48, 1}, 16}, {{48, 1, 64, 8}, 8}, {{32, 2, 33, 1}, 32}, {{48, 33, 64, 100}, 0}};
    struct images images = images_create(WIDTH, HEIGHT);
    for (const auto &trial : trials) {
        const int *sides = trial.sides;
        check_trying("choosing among the sides %d, %d, %d and %d", sides[0], sides[1], sides[2],
                     sides[3]);
        const int got =
            fade_fastest_side(images.out.device, images.in.device, WIDTH, HEIGHT, sides, 4);
        CHECK(got == trial.fastest, "Expected %d, but got %d.\n%s", trial.fastest, got,
              got > 32
                  ? "That launch failed, and doing nothing takes very little time."
                  : "Is every side tried, even after one has failed, and only real times kept?");
    }

    check_trying("choosing among the sides 32, 4 and 16, for an image of only 4 by 4");
    const int for_tiny[] = {32, 4, 16};
    const int chosen = fade_fastest_side(images.out.device, images.in.device, 4, 4, for_tiny, 3);
    CHECK(chosen == 4,
          "Expected 4, but got %d.\nChoose by the times: the largest is not always the fastest.",
          chosen);

    check_trying("offering only the side 16, and making its launch fail");
    const int only = 16;
    kernels_break_call(1);
    const int got = fade_fastest_side(images.out.device, images.in.device, WIDTH, HEIGHT, &only, 1);
    CHECK(got == 0, "Expected 0, but got %d.\nOnly fade_timed can tell whether a side ran.", got);
    images_free(&images);
}
