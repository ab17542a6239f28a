/* Task 1 on seeded sides. The checker's events count steps, so a side always takes the same time.
 */
#include "tests/fades.h"

TASK(1);
CHECKER(cuda);

enum {
    LARGEST_SIDE = 32,
    SIDES = 4
};

static int side_that_runs(struct generator *numbers)
{
    return 2 + (int)generator_below(numbers, LARGEST_SIDE - 1);
}

static int side_too_large(struct generator *numbers)
{
    return LARGEST_SIDE + 1 + (int)generator_below(numbers, 100);
}

TEST(failed_launch, 5, "any launch that fails gives an error, not a time")
{
    struct generator numbers = {check_seed()};
    struct images images = images_create(WIDTH, HEIGHT);
    const int side = side_too_large(&numbers);
    check_trying("timing blocks of %d by %d, which is %d threads", side, side, side * side);
    expect_refused(&images, side);
    expect_timed(side_that_runs(&numbers));
    images_free(&images);
}

TEST(fade_failed_calls, 4, "a launch of any good block that fails is noticed too")
{
    struct generator numbers = {check_seed()};
    struct images images = images_create(WIDTH, HEIGHT);
    expect_failures_noticed(&images, side_that_runs(&numbers));
    images_free(&images);
}

/* Infinite for a side that does not run. */
static float time_of(const struct images *images, int side)
{
    float milliseconds = INFINITY;
    if (side >= 1 && side <= LARGEST_SIDE) {
        const cudaError_t error = fade_timed(images->out.device, images->in.device, images->width,
                                             images->height, side, &milliseconds);
        CHECK(error == cudaSuccess && milliseconds > 0 && isfinite(milliseconds),
              "A GPU runs a side of %d, but fade_timed gave no time above 0.", side);
    }
    return milliseconds;
}

/* Any of the sides that tie will do. */
static void expect_fastest(const struct images *images, const int *sides)
{
    check_trying("choosing among the sides %d, %d, %d and %d, for an image of %d by %d", sides[0],
                 sides[1], sides[2], sides[3], images->width, images->height);
    const int got = fade_fastest_side(images->out.device, images->in.device, images->width,
                                      images->height, sides, SIDES);
    float least = INFINITY;
    float chosen = INFINITY;
    for (int i = 0; i < SIDES; i++) {
        const float milliseconds = time_of(images, sides[i]);
        least = fminf(least, milliseconds);
        if (sides[i] == got)
            chosen = milliseconds;
    }
    CHECK(isfinite(least) || got == 0, "No side runs, so expected 0, but got %d.", got);
    CHECK(chosen <= 1.01F * least, "Expected a side that runs in %g ms, but got %d.", least, got);
}

TEST(fastest_side, 6, "the tuner picks the fastest that ran, of any sides")
{
    struct generator numbers = {check_seed()};
    int sides[SIDES];
    for (int failing = 0; failing <= SIDES; failing++) {
        /* On the tiny images, a large block is mostly waste. */
        const int width = (failing % 2 ? 3 : 20) + (int)generator_below(&numbers, 4);
        struct images images = images_create(width, width + 1);
        for (int i = 0; i < SIDES; i++)
            sides[i] = i == failing ? side_too_large(&numbers) : side_that_runs(&numbers);
        expect_fastest(&images, sides);
        images_free(&images);
    }

    struct images images = images_create(4, 4);
    for (int &side : sides)
        side = side_too_large(&numbers);
    expect_fastest(&images, sides);
    images_free(&images);
}
