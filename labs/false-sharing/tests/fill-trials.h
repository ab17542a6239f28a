/* How the tests in 4-fill.c run fill, and what they check. */
#ifndef FILL_TRIALS_H
#define FILL_TRIALS_H

#include "check.h"
#include "checkers/memory/counts.h"
#include "fill.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "layout.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_THREADS = 8,
    CELLS_PER_THREAD = 3001,
    MAX_CELLS = MAX_THREADS * CELLS_PER_THREAD,
    DEAREST_CELL = 1000,
    POISON = -1
};

struct trial {
    size_t count;
    size_t offset; /* Of the first cell in its cache line, in bytes. */
    bool rising;
};

static struct trial current;
static int calls[MAX_CELLS];
static long work_done;

static inline int value_of(size_t index)
{
    return (int)(generator_mix(check_seed() + index) >> 33);
}

static inline int compute(size_t index)
{
    CHECK(index < current.count, "fill called compute(%zu), but there are only %zu cells.", index,
          current.count);
    const size_t height = current.rising ? index : current.count - 1 - index;
    const long work = 1 + (long)(height * DEAREST_CELL / current.count);
    memory_work(work);
    work_done += work;
    calls[index]++;
    return value_of(index);
}

/* Checks one call's result, and returns what it cost. Without `counted` the seed picks the
 * schedule, and the cost is all zeros. */
static inline struct memory_counts run(struct trial trial, bool counted)
{
    current = trial;
    work_done = 0;
    memset(calls, 0, trial.count * sizeof *calls);
    const size_t skipped = trial.offset / sizeof(int);
    memory_pack_heap(0);
    int *block = malloc((skipped + trial.count) * sizeof *block);
    CHECK(block, "The test has no memory.");
    for (size_t i = 0; i < skipped + trial.count; i++)
        block[i] = POISON;
    int *cells = block + skipped;

    if (counted)
        memory_begin();
    fill(cells, trial.count, compute);
    const struct memory_counts counts = counted ? memory_end() : (struct memory_counts){0};

    for (size_t i = 0; i < skipped; i++)
        CHECK(block[i] == POISON, "fill wrote to cells[-%zu].", skipped - i);
    for (size_t i = 0; i < trial.count; i++) {
        CHECK(calls[i] == 1, "Expected one call of compute(%zu), got %d.", i, calls[i]);
        CHECK(cells[i] == value_of(i), "Expected %d in cell %zu, got %d.%s", value_of(i), i,
              cells[i], cells[i] == POISON ? " It was never written." : "");
    }
    free(block);
    return counts;
}

static inline void try_fill_cells(void)
{
    schedules_set_count(6);
    static const struct trial trials[] = {{0, 16, true},  {1, 60, true},  {3, 0, true},
                                          {17, 4, false}, {256, 0, true}, {1543, 48, false}};
    static const struct {
        int wanted, granted;
    } teams[] = {{1, 1}, {2, 2}, {4, 4}, {11, 11}, {5, 3}};
    for (size_t team = 0; team < sizeof teams / sizeof *teams; team++) {
        memory_use_threads(teams[team].wanted);
        memory_limit_threads(teams[team].granted);
        for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
            check_trying("filling %zu cell%s, with %d of %d threads granted", trials[i].count,
                         plural(trials[i].count), teams[team].granted, teams[team].wanted);
            run(trials[i], false);
        }
    }
}

static inline void check_targets(struct trial trial, int threads)
{
    check_trying("filling %zu cells of %s cost on %d threads, starting %zu bytes into a line",
                 trial.count, trial.rising ? "rising" : "falling", threads, trial.offset);
    memory_use_threads(threads);
    const struct memory_counts counts = run(trial, true);

    const long allowed = (long)trial.count / FILL_CELLS_PER_CONTENDED_WRITE;
    CHECK(counts.contended_writes <= allowed, "Expected at most %ld contended writes, got %ld.\n%s",
          allowed, counts.contended_writes, memory_contention_picture());

    const double speedup = (double)work_done / (double)counts.elapsed;
    const double needed = threads * FILL_EFFICIENCY_PERCENT / 100.0;
    CHECK(speedup >= needed, "Expected a speedup of at least %.1f, got %.2f.\n%s", needed, speedup,
          memory_work_picture());
}

static inline void check_cost(size_t offset)
{
    schedules_set_count(1);
    schedules_allow_steps(20000000);
    static const int teams[] = {3, MAX_THREADS};
    for (size_t team = 0; team < sizeof teams / sizeof *teams; team++) {
        const size_t count = (size_t)teams[team] * CELLS_PER_THREAD;
        check_targets((struct trial){count, offset, true}, teams[team]);
        check_targets((struct trial){count, offset, false}, teams[team]);
    }
}

static inline void try_fill_anywhere(void)
{
    static const size_t offsets[] = {32, 16, 48, 4, 0};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++)
        check_cost(offsets[i]);
}

#endif
