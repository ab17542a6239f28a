/* Blocks of terms, with no workers yet. */
#include "check.h"
#include "checkers/core/huge.h"
#include "seeded.h"
#include "series.h"
#include "wrappers.h" /* The Makefile links every test with its functions. */

TASK(2);
CHECKER(plain);

static void expect_tiling(long count, int workers)
{
    check_trying("sharing %ld indices among %d worker(s)", count, workers);
    long next = 0;
    for (int id = 0; id < workers; id++) {
        const struct block block = block_of(count, workers, id);
        CHECK(block.first == next, "expected block %d to start at %ld, got %ld", id, next,
              block.first);
        next = block.end;
    }
    CHECK(next == count, "expected the last block to end at %ld, got %ld.%s", count, next,
          next == count - count % workers ? " Dividing first drops the remainder." : "");
}

/* Rounding a quotient down leaves a remainder from 0 to workers - 1. */
static void expect_rounded_down(long count, int workers)
{
    expect_tiling(count, workers);
    for (int id = 0; id < workers; id++) {
        const long first = block_of(count, workers, id).first;
        CHECK(first >= 0 && first <= count && first * workers <= id * count &&
                  id * count < (first + 1) * workers,
              "block %d starts at %ld, which is not where the formula in series.h puts it", id,
              first);
    }
}

TEST(blocks, 6, "the blocks cover every index once, and are those of the formula")
{
    for (int workers = 1; workers <= MOST_WORKERS; workers++) {
        expect_tiling(10, workers);
        expect_tiling(0, workers);
        expect_tiling(1009, workers);
    }
    static const struct {
        long count;
        int workers;
        int id;
        struct block block;
    } cases[] = {{10, 4, 0, {0, 2}},
                 {10, 4, 1, {2, 5}},
                 {10, 4, 2, {5, 7}},
                 {2, 5, 1, {0, 0}},
                 {2, 5, 2, {0, 1}},
                 {1009, 16, 7, {441, 504}},
                 {999999999999999, 16, 14, {874999999999999, 937499999999999}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        check_trying("calling block_of(%ld, %d, %d)", cases[i].count, cases[i].workers,
                     cases[i].id);
        const struct block expected = cases[i].block;
        const struct block got = block_of(cases[i].count, cases[i].workers, cases[i].id);
        CHECK(got.first == expected.first && got.end == expected.end,
              "expected [%ld, %ld), got [%ld, %ld)", expected.first, expected.end, got.first,
              got.end);
    }
    for (int workers = 1; workers <= MOST_WORKERS; workers++) {
        expect_rounded_down(between(1, 1000), workers);
        expect_rounded_down(between(1, 1000000000000000), workers);
        /* Every remainder, where a double no longer holds id * count. */
        for (int less = 0; less < 2 * workers; less++)
            expect_rounded_down(1000000000000000 - less, workers);
    }
}

static long counted_index(long index, void *context)
{
    long *calls = context;
    ++*calls;
    return index;
}

/* context points to the terms. */
static long listed_term(long index, void *context)
{
    return ((const long *)context)[index];
}

/* The block is too long to finish, so the test passes once the sum is well under way. */
static long endless_term(long index, void *context)
{
    if (++*(long *)context == 1000)
        huge_finish();
    return index % 2;
}

TEST(block_sums, 4, "a block's terms are added up, each once")
{
    const long first = between(0, 5000000000);
    const long length = between(1, 100);
    const struct {
        struct block block;
        long sum;
    } cases[] = {{{2, 5}, 9},
                 {{3, 3}, 0},
                 {{0, 101}, 5050},
                 {{0, 200003}, 20000500003},
                 {{999999999999989, 999999999999999}, 9999999999999935},
                 {{5000000000, 5000000002}, 10000000001},
                 {{first, first + length}, length * first + length * (length - 1) / 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct block block = cases[i].block;
        check_trying("summing [%ld, %ld), where each term is its index", block.first, block.end);
        long calls = 0;
        const struct series series = {block.end + 1, counted_index, &calls};
        const long sum = block_sum(&series, block);
        CHECK(sum == cases[i].sum && calls == block.end - block.first,
              "expected %ld from %ld terms, got %ld from %ld", cases[i].sum,
              block.end - block.first, sum, calls);
    }

    check_trying("summing the terms 0, -1, 2^62 + 1 and -7");
    long terms[] = {0, -1, (1L << 62) + 1, -7};
    const long sum = block_sum(&(struct series){4, listed_term, terms}, (struct block){0, 4});
    CHECK(sum == (1L << 62) - 7, "expected %ld, got %ld. Only a long holds that exactly.",
          (1L << 62) - 7, sum);
    leaks_check(0);

    const long count = (1L << 40) + 10;
    check_trying("summing a block of %ld terms", count);
    long calls = 0;
    block_sum(&(struct series){count, endless_term, &calls}, (struct block){0, count});
    CHECK(false, "block_sum returned after %ld terms. Does the length pass through an int?", calls);
}
