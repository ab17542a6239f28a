/* Cachegrind's counts, against values worked out on paper. A cell is 8 bytes, so a line holds 8,
 * the first cache 4,096 and the last 32,768. */
#include "checkers/memory/misses.h"
#include "check.h"
#include "generator.h"
#include "samples.h"

#include <stdio.h>

TASK(2);
CHECKER(cachegrind);

enum {
    CELLS = 65536,
    /* The caller's last access leaves the stack's line in the cache. Over 32 KiB of cells push it
     * out, and the return fetches it again. */
    RETURN = 1
};

struct walk {
    size_t count;
    size_t stride;
    int passes;
};

static long *cells;

static void call_sweep(void *argument)
{
    const struct walk walk = *(const struct walk *)argument;
    sweep(cells, walk.count, walk.stride, walk.passes);
}

static struct cache_counts count_sweep(size_t count, size_t stride, int passes)
{
    if (!cells)
        cells = cachegrind_array(CELLS * sizeof *cells);
    return cachegrind_count(call_sweep, &(struct walk){count, stride, passes});
}

TEST(sweeps, 20, "cold, capacity and conflict misses")
{
    const struct cache_counts small = count_sweep(2048, 1, 3);
    EQUAL(small.first_misses, 2048 / 8);
    EQUAL(small.last_misses, 2048 / 8);
    const struct cache_counts middling = count_sweep(8192, 1, 3);
    EQUAL(middling.first_misses, 3 * 8192 / 8 + RETURN);
    EQUAL(middling.last_misses, 8192 / 8);
    EQUAL(middling.reads - small.reads, 3 * (8192L - 2048));
    EQUAL(count_sweep(CELLS, 1, 2).last_misses, 2 * CELLS / 8 + RETURN);

    /* Cells 512 apart share a set of the first cache, which has 8 ways. */
    EQUAL(count_sweep(8 * 512UL, 512, 10).first_misses, 8);
    EQUAL(count_sweep(9 * 512UL, 512, 10).first_misses, 90);
}

static void call_copy(void *to)
{
    copy_cells(to, cells, CELLS);
}

static void call_zeroes(void *count)
{
    sweep_zeroes(*(const size_t *)count);
}

TEST(library_calls, 20, "memcpy, and memory from calloc, are counted")
{
    cells = cachegrind_array(CELLS * sizeof *cells);
    const struct cache_counts copy =
        cachegrind_count(call_copy, cachegrind_array(CELLS * sizeof *cells));
    EQUAL(copy.first_misses, 2 * CELLS / 8 + RETURN);
    EQUAL(cachegrind_count(call_zeroes, &(size_t){2UL * CELLS}).first_misses -
              cachegrind_count(call_zeroes, &(size_t){CELLS}).first_misses,
          CELLS / 8);
}

static void call_stack(void *unused)
{
    (void)unused;
    sweep_stack();
}

TEST(misses_picture, 0, "fails, to show the picture")
{
    const struct cache_counts counts = cachegrind_count(call_stack, NULL);
    CHECK(0, "%ld mispredicted.\n%s", counts.mispredicted, cachegrind_picture());
}

enum {
    TOSSES = 4000
};

static void call_reread(void *unused)
{
    (void)unused;
    reread_odd(cells, TOSSES);
}

static void call_reread_by_table(void *unused)
{
    (void)unused;
    reread_odd_by_table(cells, TOSSES);
}

static void toss_coins(uint64_t seed)
{
    struct generator numbers = {seed};
    for (size_t i = 0; i < TOSSES; i++)
        cells[i] = generator_below(&numbers, 2);
}

static void call_both_rereads(void *unused)
{
    (void)unused;
    reread_odd(cells, TOSSES / 20);
    reread_odd_by_table(cells, TOSSES / 20);
}

TEST(no_past, 0, "what ran before a count does not change it")
{
    cells = cachegrind_array(CELLS * sizeof *cells);
    toss_coins(1);
    const struct cache_counts first = cachegrind_count(call_both_rereads, NULL);
    for (uint64_t past = 2; past < 8; past++) {
        toss_coins(past);
        call_reread(NULL);
        call_reread_by_table(NULL);
        toss_coins(1);
        EQUAL(cachegrind_count(call_both_rereads, NULL).mispredicted, first.mispredicted);
    }

    /* The last cache is exactly full, so each line of code that is fetched through it costs. */
    const long full = count_sweep(LAST_CACHE_BYTES / sizeof *cells, 1, 2).last_misses;
    EQUAL(count_sweep(LAST_CACHE_BYTES / sizeof *cells, 1, 2).last_misses, full);
}

TEST(branch_picture, 0, "fails, to show the picture of a plain loop and of a coin toss")
{
    count_sweep(TOSSES, 1, 1);
    char plain[1000];
    snprintf(plain, sizeof plain, "%s", cachegrind_branch_picture());

    toss_coins(1);
    const long jumps = cachegrind_count(call_reread_by_table, NULL).mispredicted;
    CHECK(jumps > TOSSES / 3, "only %ld calls through the table were mispredicted", jumps);
    cachegrind_count(call_reread, NULL);
    CHECK(0, "%s\n%s", plain, cachegrind_branch_picture());
}
