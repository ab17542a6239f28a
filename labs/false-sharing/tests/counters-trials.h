/* How the tests in 2-counters.c run the counters, and what they check. */
#ifndef COUNTERS_TRIALS_H
#define COUNTERS_TRIALS_H

#include "check.h"
#include "checkers/core/huge.h"
#include "checkers/memory/counts.h"
#include "counters.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "layout.h"

#include <stdio.h>

enum {
    MAX_ADDERS = 8,
    ADDS = 500,
    FEW_ADDS = 40,
    MANY_SETS = 1030,
    MANY_RECORDS = 66000,
    MALLOC_ALIGNMENT = 16
};

struct adder {
    struct counters *counters;
    int thread;
    int adds;
    struct totals added;
};

static inline struct counters *create(int threads)
{
    static const char instead[] = "A record has one writer, so its atomic fields need no lock.";
    static const char *const locks[] = {"pthread_mutex", "pthread_spin", "pthread_rwlock", "sem_",
                                        "omp critical",  "omp_set_",     "omp_test_"};
    for (size_t i = 0; i < sizeof locks / sizeof *locks; i++)
        schedules_forbid(locks[i], instead);
    struct counters *counters = counters_create(threads);
    CHECK(counters, "counters_create(%d) returned NULL.", threads);
    return counters;
}

static inline void include(struct totals *totals, struct totals more)
{
    totals->count += more.count;
    totals->sum += more.sum;
    totals->squares += more.squares;
}

static inline void add_values(void *argument)
{
    struct adder *adder = argument;
    struct generator numbers = {check_seed() + (uint64_t)adder->thread};
    for (int i = 0; i < adder->adds; i++) {
        const long value = (long)generator_below(&numbers, 2000000) - 1000000;
        counters_add(adder->counters, adder->thread, value);
        include(&adder->added, (struct totals){1, value, value * value});
    }
}

static inline void check_totals(struct counters *counters, struct totals expected)
{
    const struct totals got = counters_read(counters);
    CHECK(got.count == expected.count && got.sum == expected.sum && got.squares == expected.squares,
          "Expected count %ld, sum %ld and squares %ld.\nGot count %ld, sum %ld and squares %ld.",
          expected.count, expected.sum, expected.squares, got.count, got.sum, got.squares);
}

static inline void read_totals(void *counters)
{
    counters_read(counters);
}

static inline void check_count_so_far(struct counters *counters, const struct adder *adders,
                                      int threads)
{
    long returned = 0;
    for (int thread = 0; thread < threads; thread++)
        returned += adders[thread].added.count;
    const long count = counters_read(counters).count;
    const long all = (long)threads * adders[0].adds;
    CHECK(count >= returned && count <= all,
          "While threads were adding, expected a count from %ld to %ld, got %ld.", returned, all,
          count);
}

/* Has all the threads add at once, to counters that were at zero, and reads meanwhile. */
static inline void add_together(struct counters *counters, int threads, int adds)
{
    struct adder adders[threads];
    struct actor *actors[threads];
    for (int thread = 0; thread < threads; thread++) {
        char name[24];
        snprintf(name, sizeof name, "adder %d", thread);
        adders[thread] = (struct adder){counters, thread, adds, {0}};
        actors[thread] = actor_start(name, add_values, &adders[thread]);
    }
    struct totals expected = {0};
    for (int thread = 0; thread < threads; thread++) {
        if (thread < MAX_ADDERS)
            check_count_so_far(counters, adders, threads);
        actor_join(actors[thread]);
        include(&expected, adders[thread].added);
    }
    check_totals(counters, expected);
}

/* One thread stands in for each in turn, so there can be very many. */
static inline void add_in_turn(struct counters *counters, int threads)
{
    struct totals expected = {0};
    for (int thread = 0; thread < threads; thread++) {
        struct adder adder = {counters, thread, 1, {0}};
        add_values(&adder);
        include(&expected, adder.added);
    }
    check_totals(counters, expected);
}

static inline void check_results(void)
{
    static const int teams[] = {1, 2, 3, MAX_ADDERS};
    for (size_t i = 0; i < sizeof teams / sizeof *teams; i++) {
        check_trying("adding to two sets of counters for %d thread%s", teams[i], plural(teams[i]));
        struct counters *first = create(teams[i]);
        struct counters *second = create(teams[i]);
        add_together(first, teams[i], 3);
        check_totals(second, (struct totals){0});
        counters_destroy(first);
        add_in_turn(second, teams[i]);
        counters_destroy(second);
    }
    const char *leak = schedules_leak();
    CHECK(!leak, "counters_destroy did not free the memory from %s.", leak);
}

/* A reader is stopped wherever it happens to be. That must not hold up an adder, and nor may its
 * read disturb another. */
static inline void check_with_slow_reader(void)
{
    check_trying("adding and reading while another thread is held up in counters_read");
    struct counters *counters = create(2);
    struct actor *reader = actor_start("reader", read_totals, counters);
    for (uint64_t turn = 0; turn < 1 + schedules_number() % 8; turn++)
        actor_note("lets the reader run");
    const bool held = actor_suspend(reader);
    struct adder adder = {counters, (int)(schedules_number() / 8 % 2), 1, {0}};
    struct actor *actor = actor_start("adder", add_values, &adder);
    actors_settle();
    CHECK(actor_done(actor), "counters_add waits at %s for the reader. It must take no lock.",
          actor_place(actor));
    if (held)
        actor_resume(reader);
    check_totals(counters, adder.added);
    actor_join(reader);
    counters_destroy(counters);
}

static inline void check_large_value(long value)
{
    check_trying("adding the value %ld", value);
    struct counters *counters = create(2);
    counters_add(counters, 1, value);
    check_totals(counters, (struct totals){1, value, value * value});
    counters_destroy(counters);
}

static inline void try_counters_totals(void)
{
    schedules_set_count(40);
    check_results();
    check_with_slow_reader();
    check_large_value(schedules_number() % 2 ? 3000000019 : -3000000019);
}

static inline void check_many_sets(void)
{
    check_trying("using %d sets of counters at once", MANY_SETS);
    struct counters *sets[MANY_SETS];
    for (int i = 0; i < MANY_SETS; i++) {
        sets[i] = create(1);
        counters_add(sets[i], 0, i);
    }
    for (int i = 0; i < MANY_SETS; i++) {
        check_totals(sets[i], (struct totals){1, i, (long)i * i});
        counters_destroy(sets[i]);
    }
}

/* These cost more, so each gets one schedule. The last passes once its memory is asked for. */
static inline void try_counters_larger(void)
{
    schedules_allow_steps(20000000);
    if (schedules_number() == 1) {
        check_many_sets();
        check_trying("making and using counters for %d threads", MANY_RECORDS);
        struct counters *counters = create(MANY_RECORDS);
        counters_add(counters, 0, 2);
        counters_add(counters, MANY_RECORDS - 1, 3);
        check_totals(counters, (struct totals){2, 5, 13});
        counters_destroy(counters);
    }
    if (schedules_number() == 2) {
        const int threads = (1 << 26) + 1;
        check_trying("making counters for %d threads, whose size may not fit 32 bits", threads);
        huge_pass_after(20000);
        struct counters *counters = create(threads);
        counters_add(counters, 1, 2);
        counters_destroy(counters);
    }
}

static inline long contended_writes(int threads, size_t offset)
{
    check_trying("%d threads add %d values each, and malloc's first block starts %zu bytes into a "
                 "line",
                 threads, ADDS, offset);
    memory_pack_heap(offset);
    struct counters *counters = create(threads);
    memory_begin();
    add_together(counters, threads, ADDS);
    const long writes = memory_end().contended_writes;
    counters_destroy(counters);
    return writes;
}

static inline long allowed_writes(int threads)
{
    return (long)threads * ADDS / COUNTERS_ADDS_PER_CONTENDED_WRITE;
}

static inline void check_apart_somewhere(int threads)
{
    schedules_set_count(1);
    const long allowed = allowed_writes(threads);
    long writes = contended_writes(threads, 0);
    for (size_t offset = MALLOC_ALIGNMENT; writes > allowed && offset < LINE_BYTES;
         offset += MALLOC_ALIGNMENT)
        writes = contended_writes(threads, offset);
    CHECK(writes <= allowed,
          "Expected at most %ld contended writes, got %ld. Every other start failed too.\n%s",
          allowed, writes, memory_contention_picture());
    check_results();
}

static inline void check_apart_everywhere(int threads)
{
    for (size_t offset = 0; offset < LINE_BYTES; offset += MALLOC_ALIGNMENT) {
        const long writes = contended_writes(threads, offset);
        CHECK(writes <= allowed_writes(threads),
              "Expected at most %ld contended writes, got %ld.\n%s", allowed_writes(threads),
              writes, memory_contention_picture());
    }
}

static inline void try_counters_aligned(void)
{
    schedules_set_count(1);
    static const int teams[] = {MAX_ADDERS, 2, 3};
    for (size_t i = 0; i < sizeof teams / sizeof *teams; i++)
        check_apart_everywhere(teams[i]);
    check_results();
}

static inline void check_large_team_apart(void)
{
    const int threads = schedules_crowd();
    check_trying("%d threads add %d values each", threads, FEW_ADDS);
    schedules_allow_steps(20000000);
    struct counters *counters = create(threads);
    memory_begin();
    add_together(counters, threads, FEW_ADDS);
    const long writes = memory_end().contended_writes;
    const long allowed = (long)threads * FEW_ADDS / COUNTERS_ADDS_PER_CONTENDED_WRITE;
    CHECK(writes <= allowed, "Expected at most %ld contended writes, got %ld.\n%s", allowed, writes,
          memory_contention_picture());
    counters_destroy(counters);
}

static inline void check_budget(int threads)
{
    check_trying("making and using counters for %d thread%s", threads, plural(threads));
    memory_begin();
    struct counters *counters = create(threads);
    add_in_turn(counters, threads);
    const size_t bytes = memory_end().heap_bytes;
    const size_t budget = (size_t)(threads + 1) * COUNTERS_BYTES_PER_THREAD;
    CHECK(bytes > 0, "Expected the counters on the heap, but nothing was allocated.");
    CHECK(bytes <= budget,
          "Expected at most %zu bytes of heap, got %zu.\n"
          "A block counts as a multiple of its alignment.",
          budget, bytes);
    counters_destroy(counters);
}

static inline void try_counters_budget(void)
{
    check_apart_somewhere(MAX_ADDERS);
    static const int teams[] = {1, 4, 61, 1009};
    for (size_t i = 0; i < sizeof teams / sizeof *teams; i++)
        check_budget(teams[i]);
}

#endif
