/* Blocks of terms, with no workers yet. */
#include "check.h"
#include "seeded.h"
#include "series.h"
#include "spy.h" /* The Makefile links every test with its functions. */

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
    }
}

static long counted_index(long index, void *context)
{
    long *calls = context;
    ++*calls;
    return index;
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
}
