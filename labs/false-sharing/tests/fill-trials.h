/* How the tests in 4-fill.c run fill, and what they check. */
#ifndef FILL_TRIALS_H
#define FILL_TRIALS_H

#include "check.h"
#include "checkers/memory/counts.h"
#include "fill.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "layout.h"
#include "teams.h"

#include <stdlib.h>
#include <string.h>

/* From <omp.h>, which the compiler of the tests need not have. */
int omp_get_max_threads(void);
int omp_get_num_threads(void);

enum {
    MAX_THREADS = 8,
    CELLS_PER_THREAD = 3001,
    DEAREST_CELL = 1000,
    POISON = -1
};

struct trial {
    size_t count;
    size_t offset; /* Of the first cell in its cache line, in bytes. */
    bool rising;
};

static struct trial current;
static unsigned char *calls; /* For each cell. */
static int largest_team;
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
    CHECK(calls[index]++ == 0, "fill called compute(%zu) twice.", index);
    const int team = omp_get_num_threads();
    largest_team = team > largest_team ? team : largest_team;
    return value_of(index);
}

/* Checks one call's result, and returns what it cost. Without `counted` the seed picks the
 * schedule, and the cost is all zeros. */
static inline struct memory_counts run(struct trial trial, bool counted)
{
    current = trial;
    work_done = 0;
    largest_team = 0;
    calls = calloc(trial.count + 1, sizeof *calls);
    const size_t skipped = trial.offset / sizeof(int);
    memory_pack_heap(0);
    int *block = malloc((skipped + trial.count) * sizeof *block);
    CHECK(block && calls, "The test has no memory.");
    for (size_t i = 0; i < skipped + trial.count; i++)
        block[i] = POISON;
    int *cells = block + skipped;

    const int offered = omp_get_max_threads();
    if (counted)
        memory_begin();
    fill(cells, trial.count, compute);
    const struct memory_counts counts = counted ? memory_end() : (struct memory_counts){0};

    for (size_t i = 0; i < skipped; i++)
        CHECK(block[i] == POISON, "fill wrote to cells[-%zu].", skipped - i);
    for (size_t i = 0; i < trial.count; i++) {
        CHECK(calls[i] == 1, "fill never called compute(%zu).", i);
        CHECK(cells[i] == value_of(i), "Expected %d in cell %zu, got %d.%s", value_of(i), i,
              cells[i], cells[i] == POISON ? " It was never written." : "");
    }
    /* A small array may be kept to fewer threads. */
    if (largest_team > offered || trial.count >= LARGE_COUNT)
        check_default_team("fill", largest_team, offered);
    free(block);
    free(calls);
    return counts;
}

/* The schedule passes once fill is well under way. */
static inline void start_huge(size_t count, int threads)
{
    check_trying("starting to fill %zu cells on %d thread%s", count, threads, plural(threads));
    memory_grant_threads(threads, threads);
    current = (struct trial){count, 0, true};
    calls = huge_array(count);
    int *cells = huge_array(count * sizeof *cells);
    memory_begin();
    huge_pass_after(50000);
    fill(cells, count, compute);
    CHECK(false, "fill returned with most cells unfilled. Is an index or a size an int?");
}

/* These cost more, so each gets one schedule. */
static inline void try_fill_larger(void)
{
    if (schedules_number() == 1) {
        check_trying("filling %d cells on %d threads", LARGE_COUNT, schedules_crowd());
        schedules_allow_steps(20000000);
        memory_grant_threads(schedules_crowd(), schedules_crowd());
        run((struct trial){LARGE_COUNT, 4, true}, true);
    }
    if (schedules_number() == 2)
        start_huge(HUGE_COUNT, 1);
    if (schedules_number() == 3)
        start_huge(2 * HUGE_COUNT, 2);
}

static inline void try_fill_cells(void)
{
    schedules_set_count(6);
    static const struct trial trials[] = {{0, 16, true},  {1, 60, true},  {3, 0, true},
                                          {17, 4, false}, {256, 0, true}, {1543, 48, false}};
    for (int team = 0; team < COUNT(small_teams); team++) {
        memory_grant_threads(small_teams[team].wanted, small_teams[team].granted);
        for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
            check_trying("filling %zu cell%s, with %d of %d threads granted", trials[i].count,
                         plural(trials[i].count), small_teams[team].granted,
                         small_teams[team].wanted);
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
