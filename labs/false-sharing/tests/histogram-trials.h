/* How the tests in 3a-histogram.c run the histogram, and what they check. */
#ifndef HISTOGRAM_TRIALS_H
#define HISTOGRAM_TRIALS_H

#include "check.h"
#include "checkers/memory/counts.h"
#include "generator.h"
#include "histogram.h"
#include "layout.h"
#include "teams.h"

#include <stdlib.h>

enum {
    MAX_THREADS = 8,
    VALUES_PER_THREAD = 7001,
    LONG_RUN = 70001, /* More than 16 bits can count. */
    MALLOC_ALIGNMENT = 16,
    POISON = -77777
};

struct trial {
    size_t count;
    int bin_count;
    size_t offset; /* Of bins, and of malloc's next block, in a cache line. */
};

static inline const char *diagnosis(long got, long expected)
{
    if (got == POISON || got == POISON + expected)
        return "\nThe garbage that was in bins before the call is still there.";
    if (got > expected)
        return "\nDoes every counter start at 0 in every call, and only one thread count each "
               "value?";
    if (got == (short)expected || got == (unsigned short)expected || got == (unsigned char)expected)
        return "\nIs every counter wide enough?";
    return "";
}

/* Checks one call's result, and returns what it cost. Without `counted` the seed picks the
 * schedule, and the cost is all zeros. */
static inline struct memory_counts run(struct trial trial, bool counted)
{
    unsigned char *values = malloc(trial.count ? trial.count : 1);
    memory_pack_heap(trial.offset);
    long *bins = malloc((size_t)trial.bin_count * sizeof *bins);
    CHECK(values && bins, "The test has no memory.");
    long expected[HISTOGRAM_MOST_BINS] = {0};
    struct generator numbers = {check_seed() + trial.count};
    for (size_t i = 0; i < trial.count; i++) {
        values[i] = (unsigned char)generator_below(&numbers, (uint32_t)trial.bin_count);
        expected[values[i]]++;
    }
    for (int bin = 0; bin < trial.bin_count; bin++)
        bins[bin] = POISON;

    memory_pack_heap(trial.offset);
    if (counted) {
        memory_begin();
        memory_watch(values, trial.count);
    }
    histogram(values, trial.count, bins, trial.bin_count);
    const struct memory_counts counts = counted ? memory_end() : (struct memory_counts){0};

    for (int bin = 0; bin < trial.bin_count; bin++)
        CHECK(bins[bin] == expected[bin], "Expected %ld in bin %d, got %ld.%s", expected[bin], bin,
              bins[bin], diagnosis(bins[bin], expected[bin]));
    numbers = (struct generator){check_seed() + trial.count};
    for (size_t i = 0; i < trial.count; i++)
        CHECK(values[i] == generator_below(&numbers, (uint32_t)trial.bin_count),
              "histogram changed values[%zu].", i);
    const char *leak = schedules_leak();
    CHECK(!leak, "histogram did not free the memory from %s.", leak);
    free(values);
    free(bins);
    return counts;
}

static inline void try_histogram_counts(void)
{
    schedules_set_count(6);
    static const struct trial trials[] = {{0, 3, 0},   {1, 1, 16},  {3, 2, 32},
                                          {13, 5, 48}, {97, 17, 0}, {601, HISTOGRAM_MOST_BINS, 16}};
    for (int team = 0; team < COUNT(small_teams); team++) {
        memory_grant_threads(small_teams[team].wanted, small_teams[team].granted);
        for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
            check_trying(
                "counting with count = %zu and bin_count = %d, and %d of %d threads granted",
                trials[i].count, trials[i].bin_count, small_teams[team].granted,
                small_teams[team].wanted);
            run(trials[i], false);
        }
    }
}

/* These cost more, so each gets one schedule. The last passes once histogram is well under way. */
static inline void try_histogram_larger(void)
{
    schedules_allow_steps(20000000);
    memory_grant_threads(1, 1);
    if (schedules_number() == 1) {
        check_trying("counting %d equal values on one thread", LONG_RUN);
        run((struct trial){LONG_RUN, 1, 0}, false);
        check_trying("counting %d values into every bin on %d threads", LARGE_COUNT,
                     schedules_crowd());
        memory_use_threads(schedules_crowd());
        const struct memory_counts counts =
            run((struct trial){LARGE_COUNT, HISTOGRAM_MOST_BINS, 0}, true);
        check_default_team("histogram", counts.thread_count, schedules_crowd());
    }
    if (schedules_number() == 2) {
        const size_t count = 8 * HUGE_COUNT;
        check_trying("starting to count %zu equal values on one thread", count);
        const unsigned char *values = huge_array(count);
        long bins[3];
        memory_begin();
        memory_watch_counters();
        huge_pass_after(50000);
        histogram(values, count, bins, COUNT(bins));
        CHECK(false, "histogram returned with most values unread. Is an index or a size an int?");
    }
}

static inline void check_targets(struct trial trial, int threads, long alone)
{
    check_trying("counting %zu values into %d bins on %d threads, with bins and malloc's first "
                 "block %zu bytes into a line",
                 trial.count, trial.bin_count, threads, trial.offset);
    memory_use_threads(threads);
    const struct memory_counts counts = run(trial, true);

    const long share = (long)trial.count / threads * HISTOGRAM_SHARE_PERCENT / 100;
    const int sharing = memory_threads_sharing(&counts, share);
    CHECK(sharing >= threads, "Expected %d threads to read %ld values or more, but %d did.\n%s",
          threads, share, sharing, memory_work_picture());

    const long allowed = (long)HISTOGRAM_CONTENDED_WRITES_PER_BIN * threads * trial.bin_count;
    CHECK(counts.contended_writes <= allowed, "Expected at most %ld contended writes, got %ld.\n%s",
          allowed, counts.contended_writes, memory_contention_picture());

    const long most = allowed + (long)trial.count / HISTOGRAM_VALUES_PER_SYNCHRONISATION;
    CHECK(
        counts.all.synchronisations <= most,
        "Expected at most %ld synchronisations, got %ld.\n"
        "Each atomic, lock, barrier and chunk of a dynamic loop is one. Threads take such chunks\n"
        "from one shared counter, whose line they pass back and forth like any other.",
        most, counts.all.synchronisations);

    const double speedup = (double)alone / (double)counts.elapsed;
    const double needed = threads * HISTOGRAM_EFFICIENCY_PERCENT / 100.0;
    CHECK(speedup >= needed, "Expected a speedup of at least %.1f, got %.2f.\n%s", needed, speedup,
          memory_work_picture());
}

static inline void check_cost(int bin_count)
{
    schedules_set_count(1);
    schedules_allow_steps(20000000);
    static const int teams[] = {3, MAX_THREADS};
    for (size_t team = 0; team < sizeof teams / sizeof *teams; team++) {
        struct trial trial = {(size_t)teams[team] * VALUES_PER_THREAD + 1, bin_count, 0};
        check_trying("counting %zu values into %d bins on one thread", trial.count, bin_count);
        memory_use_threads(1);
        const long alone = run(trial, true).elapsed;
        for (; trial.offset < LINE_BYTES; trial.offset += MALLOC_ALIGNMENT)
            check_targets(trial, teams[team], alone);
    }
}

static inline void try_histogram_few_bins(void)
{
    static const int bin_counts[] = {3, 8, 13, 1};
    for (size_t i = 0; i < sizeof bin_counts / sizeof *bin_counts; i++)
        check_cost(bin_counts[i]);
}

#endif
