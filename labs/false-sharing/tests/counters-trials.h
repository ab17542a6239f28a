/* How the tests in 2-counters.c run the counters, and what they check. */
#ifndef COUNTERS_TRIALS_H
#define COUNTERS_TRIALS_H

#include "check.h"
#include "checkers/memory/counts.h"
#include "counters.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "layout.h"

#include <stdio.h>

enum {
    MAX_ADDERS = 8,
    ADDS = 500,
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

/* Has all the threads add at once, to counters that were at zero, and reads meanwhile. */
static inline void add_together(struct counters *counters, int threads, int adds)
{
    struct adder adders[MAX_ADDERS];
    struct actor *actors[MAX_ADDERS];
    for (int thread = 0; thread < threads; thread++) {
        char name[24];
        snprintf(name, sizeof name, "adder %d", thread);
        adders[thread] = (struct adder){counters, thread, adds, {0}};
        actors[thread] = actor_start(name, add_values, &adders[thread]);
    }
    struct totals expected = {0};
    for (int thread = 0; thread < threads; thread++) {
        const long count = counters_read(counters).count;
        CHECK(count >= expected.count && count <= (long)threads * adds,
              "While threads were adding, expected a count from %ld to %d, got %ld.",
              expected.count, threads * adds, count);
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

static inline void try_counters_totals(void)
{
    schedules_set_count(40);
    check_results();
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
