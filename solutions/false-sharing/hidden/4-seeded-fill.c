/* Task 4: the shipped trials, and others of seeded sizes. */
#include "tests/fill-trials.h"

TASK(4);
CHECKER(memory);

static void check_seeded_cells(void)
{
    struct generator numbers = {check_seed()};
    const size_t count = 18 + generator_below(&numbers, 1500);
    const size_t offset = sizeof(int) * generator_below(&numbers, LINE_BYTES / sizeof(int));
    const int threads = 3 + (int)generator_below(&numbers, 8);
    check_trying("filling %zu cells on %d threads", count, threads);
    memory_grant_threads(threads, threads);
    run((struct trial){count, offset, true}, false);
}

/* How evenly chunks divide depends on the size, so an answer that just meets the targets on the
 * shipped sizes may do half as well here. */
static void check_seeded_cost(size_t offset)
{
    struct generator numbers = {check_seed()};
    const int threads = 4 + (int)generator_below(&numbers, 4);
    const size_t count = (size_t)threads * CELLS_PER_THREAD + generator_below(&numbers, 1000);
    check_trying("filling %zu cells on %d threads, starting %zu bytes into a line", count, threads,
                 offset);
    memory_use_threads(threads);
    const struct memory_counts counts = run((struct trial){count, offset, true}, true);

    const long allowed = 2 * (long)count / FILL_CELLS_PER_CONTENDED_WRITE;
    CHECK(counts.contended_writes <= allowed, "Expected at most %ld contended writes, got %ld.\n%s",
          allowed, counts.contended_writes, memory_contention_picture());
    const double speedup = (double)work_done / (double)counts.elapsed;
    const double needed = threads * FILL_EFFICIENCY_PERCENT / 100.0 / 2;
    CHECK(speedup >= needed, "Expected a speedup of at least %.1f, got %.2f.\n%s", needed, speedup,
          memory_work_picture());
}

TEST(fill_cells, 5, "every cell is computed once, by a team of any size")
{
    try_fill_cells();
    check_seeded_cells();
}

TEST(fill_aligned, 7, "threads are balanced and share few lines, if the array starts a line")
{
    check_cost(0);
    check_seeded_cost(0);
}

TEST(fill_anywhere, 8, "the same holds wherever the array starts")
{
    try_fill_anywhere();
    check_seeded_cost(sizeof(int) * (generator_mix(check_seed()) % (LINE_BYTES / sizeof(int))));
}
