/* The functions of rounding.c, against exact products of whole numbers. */
#include "check.h"
#include "generator.h"
#include "rounding.h"

#include <math.h>

TASK(3);
CHECKER(plain);

enum {
    ROUNDS = 300,
    FRACTION_BITS = 50
};

/* A factor is a whole number of units, and a product a whole number of units squared. */
static const double unit = 1.0 / (double)(1LL << FRACTION_BITS);

/* Multiplying by a power of two is exact. No float reaches the last two. */
static const double SCALES[] = {1, 0x1p300, 0x1p-300};

/* From 1 to 2, with either sign. */
static int64_t draw_units(struct generator *numbers)
{
    const int64_t size =
        (1LL << FRACTION_BITS) + (int64_t)(generator_next(numbers) >> (64 - FRACTION_BITS));
    return generator_below(numbers, 2) ? size : -size;
}

static double value_of(int64_t units)
{
    return (double)units * unit;
}

static void check_error(double a, double b, double expected)
{
    check_trying("calling product_error(%.17g, %.17g)", a, b);
    const double got = product_error(a, b);
    CHECK(got == expected, "Expected %.17g, got %.17g.%s", expected, got,
          got == 0           ? "\nWas the product rounded before you subtracted from it?"
          : got == -expected ? "\nThe sign is wrong: it is the exact product minus the rounded one."
                             : "");
}

TEST(product_error, 5, "the rounding error of a product is found exactly")
{
    check_error(1 + 0x1p-30, 1 + 0x1p-30, 0x1p-60);
    check_error(3, 5, 0);
    check_error(0, 0.1, 0);
    check_error(2 - 0x1p-52, 2 - 0x1p-52, 0x1p-104);
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        const int64_t a = draw_units(&numbers), b = draw_units(&numbers);
        const __int128 exact = (__int128)a * b;
        const __int128 error = exact - (__int128)(double)exact;
        const double scale = SCALES[round % 3];
        check_error(value_of(a) * scale, value_of(b), (double)error * unit * unit * scale);
    }
}

static void check_difference(int64_t a, int64_t b, int64_t c, int64_t d, double scale)
{
    const double factors[] = {value_of(a) * scale, value_of(b), value_of(c), value_of(d) * scale};
    check_trying("calling difference_of_products with\na = %.17g, b = %.17g,\nc = %.17g, d = %.17g",
                 factors[0], factors[1], factors[2], factors[3]);
    const double expected = (double)((__int128)a * b - (__int128)c * d) * unit * unit * scale;
    const double got = difference_of_products(factors[0], factors[1], factors[2], factors[3]);
    CHECK(expected != 0 || got == 0,
          "The products are equal, so expected 0, but got %.17g.\n"
          "One fma keeps one product exact. What becomes of the other's rounding error?",
          got);
    CHECK(fabs(got - expected) <= MOST_RELATIVE_ERROR * fabs(expected),
          "Expected %.17g, got %.17g.\nThe relative error is %.2g, and may be %.2g.%s", expected,
          got, fabs(got / expected - 1), MOST_RELATIVE_ERROR,
          fabs(got - expected) < 1e-14 * scale
              ? "\nThe products nearly cancel, and what rounding took from them now shows."
              : "");
}

TEST(cancellation, 7, "a difference of products is accurate even when they nearly cancel")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        const int64_t a = draw_units(&numbers), b = draw_units(&numbers), c = draw_units(&numbers);
        const double scale = SCALES[round % 3];
        check_difference(a, b, b, a, scale);
        check_difference(a, b, c, (int64_t)((__int128)a * b / c), scale);
        check_difference(a, b, a + 1, b - 1, scale);
        check_difference(a, b, c, draw_units(&numbers), scale);
        check_difference(round % 2 ? a : 0, b, round % 2 ? 0 : c, a, scale);
    }
}
