/* Task 1. Under the checker, events count the steps that warps take, so no clock decides a test. */
#include "fades.h"

#include <initializer_list>

TASK(1);
CHECKER(cuda);

TEST(failed_launch, 5, "a launch that fails gives an error, not a time")
{
    struct images images = images_create(WIDTH, HEIGHT);
    for (const int side : {48, 33, 257, LONGEST}) {
        check_trying("timing blocks of %d by %d, which is %d threads", side, side, side * side);
        expect_refused(&images, side);
    }
    images_free(&images);
    for (const int side : {32, 7, 1})
        expect_timed(side);
    expect_timed(5, 1, 1);
    expect_timed(8, 9, 300);

    for (const int side : {1, 32}) {
        check_trying("timing blocks of %d by %d, on an image of %d by %d", side, side, LONGEST,
                     LONGEST);
        expect_largest_image([&](float *out, const float *in) {
            float milliseconds = 0;
            CHECK_CUDA(fade_timed(out, in, LONGEST, LONGEST, side, &milliseconds));
        });
    }
}

TEST(fade_failed_calls, 4, "a launch of a good block that fails is noticed too")
{
    struct images images = images_create(WIDTH, HEIGHT);
    expect_failures_noticed(&images, 16);
    images_free(&images);
}

/* All but the last are too large. */
static void expect_last_chosen(const struct images *images, int count)
{
    check_trying("choosing among %d sides, of which only the last can run", count);
    int *sides = (int *)malloc(sizeof(int) * count + 1);
    CHECK(sides, "The test could not allocate the sides.");
    const auto side_at = [&](int i) { return i == count - 1 ? 4 : 33 + i % 100; };
    for (int i = 0; i < count; i++)
        sides[i] = side_at(i);
    const int got = fade_fastest_side(images->out.device, images->in.device, 4, 4, sides, count);
    CHECK(got == (count > 0 ? 4 : 0), "Expected %d, but got %d.", count > 0 ? 4 : 0, got);
    for (int i = 0; i < count; i++)
        CHECK(sides[i] == side_at(i), "It changed sides, which is an input.");
    free(sides);
}

TEST(fastest_side, 6, "the tuner picks the fastest side that ran")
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

    expect_last_chosen(&images, 0);
    expect_last_chosen(&images, 5000);
    images_free(&images);
}
