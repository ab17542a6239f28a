/* How many partial sums dot_product keeps, as its rounding shows. */
#include "dotting.h"

TASK(3);
CHECKER(plain);

enum {
    USUAL_TERMS = 15360,
    LARGE_TERM = 1 << 24,
    /* Adding up the partial sums rounds too, and a few terms at the ends may be dealt unevenly. */
    SPARE_LOSSES = 128
};

static void check_losses(size_t terms, size_t large_at)
{
    start_activity("summing %zu terms, all 1 but for term %zu, which is 2^24", terms, large_at);
    float *a = place_array(0, "a", terms, AT_END);
    float *b = place_array(1, "b", terms, AT_END);
    for (size_t i = 0; i < terms; i++)
        a[i] = b[i] = 1;
    a[large_at] = LARGE_TERM;

    const double exact = LARGE_TERM + (double)terms - 1;
    const double got = dot_product(a, b, terms);
    const double lost = exact - got;
    CHECK(lost >= -SPARE_LOSSES && lost < (double)terms, "Expected about %.0f, got %.0f.", exact,
          got);
    CHECK(lost <= (double)terms / FEWEST_PARTIAL_SUMS + SPARE_LOSSES,
          "%.0f of the ones were lost to rounding, so the number of partial sums is about %.0f.\n"
          "The target is %d or more. Unrolling is not enough: each vector in the loop's body\n"
          "needs an accumulator of its own, or it waits for the one before.",
          lost, (double)terms / lost, FEWEST_PARTIAL_SUMS);
}

/* Doubles lose none of the ones above, however few the sums are. Floats lose some here, in any
 * order that does not add the two huge terms to each other first. */
static void check_sums_are_floats(size_t terms, size_t shift)
{
    start_activity("summing %zu terms, all 1 but for a 2^40 and a -2^40", terms);
    float *a = place_array(0, "a", terms, AT_END);
    float *b = place_array(1, "b", terms, AT_END);
    for (size_t i = 0; i < terms; i++)
        a[i] = b[i] = 1;
    a[1000 + shift] = 0x1p40F;
    a[9001 + shift] = -0x1p40F;
    CHECK(dot_product(a, b, terms) != (float)(terms - 2),
          "The result is exact, which sums in floats cannot be. Do you add in doubles?\n"
          "That halves the lanes, and each addition still waits for the one before.\n"
          "Keep several accumulators of floats, as dot.h asks.");
}

TEST(partial_sums, 13, "the dot product keeps several accumulators")
{
    try_awkward_counts(&dotting);
    for (size_t large_at = 0; large_at < 64; large_at += 3)
        check_losses(USUAL_TERMS, large_at);
    check_sums_are_floats(USUAL_TERMS, 0);

    /* A whole number of rounds of most unrolled loops, as the usual length is. */
    struct generator numbers = {check_seed()};
    const size_t terms = USUAL_TERMS - 64 * (1 + (size_t)generator_below(&numbers, 80));
    check_losses(terms, generator_below(&numbers, 64));
    check_sums_are_floats(terms, generator_below(&numbers, 1000));
}
