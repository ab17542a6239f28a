/* Tries a parallel sum on a series whose terms record who computed them. */
#ifndef TRIAL_H
#define TRIAL_H

#include "checkers/core/huge.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "seeded.h"
#include "series.h"
#include "wrappers.h"

#include <limits.h>

enum {
    MAX_TERMS = 1009, /* In most trials. */
    MANY_TERMS = 100003
};

#define LONGEST_SERIES 1000000000000000L

struct trial {
    struct rules rules;
    long count;
    const long *terms; /* If NULL, they are seeded. */
    long fatal_term;   /* Counted from 1. Whoever computes it is killed. With 0, nobody is. */
    int fatal_signal;
};

/* This lives in shared memory. */
struct record {
    struct trial trial;
    uint64_t seed;
    atomic_int times[MANY_TERMS];
    atomic_int computed_by[MANY_TERMS];
    atomic_int adds;
    atomic_int adding;
    atomic_long added;
    long *_Atomic total;
};

static struct record *record;

/* Calls the function under test. Each test file defines it. */
static bool call_sum(const struct series *series, int workers, long *sum);

/* Of either sign, and so large that neither an int nor a double holds a block's sum. */
static inline long value_of(long index)
{
    const uint64_t bits = generator_mix(record->seed + (uint64_t)index);
    return record->trial.terms ? record->trial.terms[index] : (long)bits / 2 / record->trial.count;
}

static inline bool others_are_still(void)
{
    if (!is_still(spy->caller, spy->caller))
        return false;
    for (int i = 0; i < spy->started; i++) {
        const struct worker *worker = &spy->workers[i];
        const pid_t thread = worker->thread;
        if (thread == 0 || (thread != gettid() && !is_still(worker->process, thread)))
            return false;
    }
    return true;
}

static inline long recorded_term(long index, void *context)
{
    CHECK(context == record, "term was not given the series' context");
    CHECK(this_worker, "the caller computed term %ld itself. That is the workers' job.", index);
    CHECK(index >= 0 && index < record->trial.count,
          "a worker asked for term %ld of a series of %ld. Are its id and its block right?", index,
          record->trial.count);
    record->times[index]++;
    record->computed_by[index] = this_worker;
    if (spy->rules.must_meet)
        meet();
    if (spy->rules.must_sleep && spy->rules.method == BY_PIPES && index == 0)
        for (int looks = 0; !others_are_still(); looks++)
            give_way(looks);
    if (index + 1 == record->trial.fatal_term)
        raise(record->trial.fatal_signal);
    return value_of(index);
}

/* It adds atomically, so that a missing lock costs the same test every time, and no other. */
static inline void recorded_add(long *total, long part)
{
    CHECK(!is_caller(), "the caller called add. Each worker must add its own part.");
    CHECK(spy->rules.method == BY_THREADS || count_shared_mappings(total) > 0,
          "a child added to its own copy of the total, which the parent will never see.\n"
          "After fork, only memory from mmap with MAP_SHARED is the same in both.");
    const long *previous = atomic_exchange(&record->total, total);
    CHECK(!previous || previous == total, "two workers added to different totals");
    const int earlier = record->adds++;
    CHECK(earlier < spy->rules.workers, "add was called more than once for each worker. Sum the\n"
                                        "block in a local variable, and add that.");
    /* The first worker stays while another could still come in. */
    if (spy->rules.must_sleep) {
        CHECK(++record->adding == 1,
              "two workers were inside add at once. Both could load the same total, and one part\n"
              "would be lost. They need one lock between them, which lets in one at a time.");
        for (int looks = 0; earlier == 0 && record->adding == 1 && !others_are_still(); looks++)
            give_way(looks);
        record->adding--;
    }
    __atomic_fetch_add(total, part, __ATOMIC_SEQ_CST);
    record->added += part;
}

static inline void expect_blocks(const struct trial *trial)
{
    for (long index = 0; index < trial->count; index++)
        CHECK(record->times[index] == 1,
              "expected term %ld to be computed once, found %d times.\n%s", index,
              record->times[index],
              trial->rules.method == BY_THREADS
                  ? "If block_of is right, did two threads read their ids from one variable? Here\n"
                    "no thread starts until its creator waits, by when that has changed."
                  : "Is block_of right, and does each child have its own id?");
    for (int id = 0; id < trial->rules.workers; id++) {
        const struct block block = block_of(trial->count, trial->rules.workers, id);
        for (long index = 0; block.first < block.end && index < trial->count; index++) {
            const bool inside = block.first <= index && index < block.end;
            CHECK(block.first >= 0 && block.first < trial->count &&
                      inside == (record->computed_by[index] == record->computed_by[block.first]),
                  "expected one worker to compute block [%ld, %ld) and no more, but term %ld %s",
                  block.first, block.end, index, inside ? "went to another" : "went to it too");
        }
    }
}

static inline void expect_sum(const struct trial *trial, long sum)
{
    long expected = 0;
    for (long index = 0; index < trial->count; index++)
        expected += value_of(index);
    CHECK(sum == expected, "expected the sum %ld, got %ld, though every term was computed.\n%s",
          expected, sum,
          sum == POISON_INT                                  ? "Nothing was stored in *sum."
          : (uint64_t)sum - (uint64_t)expected == POISON_INT ? "*sum did not start at 0."
          : sum == 0 ? "Was the result left in a worker's own copy, or taken before it was ready?"
          : trial->rules.longest_read > 0
              ? "Does every read go through read_fully?"
              : "Does the total start at 0, and is each part a long all the way?");
    CHECK(trial->rules.method == BY_PIPES || record->added == expected,
          "the sum is right, but the workers did not pass their parts to add");
    CHECK(trial->rules.method == BY_PIPES || record->adds == trial->rules.workers,
          "expected each of %d workers to call add once, even with no terms, found %d call(s)",
          trial->rules.workers, record->adds);
}

/* The test says first, with check_trying, what this is for. */
static inline void try_sum(struct trial trial)
{
    record = map_shared(sizeof *record);
    record->trial = trial;
    record->seed = generator_mix(check_seed());
    const struct series series = {trial.count, recorded_term, record};
    long sum = POISON_INT;
    spy_begin(trial.rules);
    const bool complete = call_sum(&series, trial.rules.workers, &sum);
    expect_caller();
    CHECK(!failures_stop() || (complete && spy->started == trial.rules.workers),
          "expected %s to end the program, but it returned. Check the result of each\n"
          "call, and if it failed, call err or errx.",
          trial.rules.function);
    spy_end();
    if (trial.fatal_term > 0) {
        CHECK(!complete, "%s returned true, though one child never gave its part",
              trial.rules.function);
    } else {
        CHECK(complete, "%s returned false, though the test killed no child.%s",
              trial.rules.function,
              trial.rules.longest_read > 0 ? " A short or interrupted\nread is no failure." : "");
        expect_blocks(&trial);
        expect_sum(&trial, sum);
    }
    munmap(record, sizeof *record);
}

static inline void try_sizes(struct rules rules)
{
    const long count = between(11, MAX_TERMS - 1);
    const int workers = (int)between(3, 7);
    const struct {
        long count;
        int workers;
    } sizes[] = {{1, 1},           {10, 2},        {10, 4},
                 {0, 3},           {2, 5},         {MAX_TERMS, MOST_WORKERS},
                 {count, workers}, {MANY_TERMS, 2}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        rules.workers = sizes[i].workers;
        check_trying("summing %ld term(s) with %d worker(s)", sizes[i].count, rules.workers);
        try_sum((struct trial){.rules = rules, .count = sizes[i].count});
    }

    /* No value is free to mean "nothing came". */
    static const long lone_terms[] = {-1, LONG_MAX, LONG_MIN};
    rules.workers = 2;
    for (int i = 0; i < COUNT(lone_terms); i++) {
        check_trying("summing the terms 0 and %ld with 2 workers", lone_terms[i]);
        try_sum((struct trial){.rules = rules, .count = 2, .terms = (long[]){0, lone_terms[i]}});
    }
}

static inline void try_failed_calls(struct rules rules)
{
    rules.workers = 3;
    prepare_failures(rules.function);
    while (failures_next())
        try_sum((struct trial){.rules = rules, .count = 10});
}

/* Once each worker has begun its own block, children are killed, and with threads the test passes.
 */
static inline long first_term(long index, void *context)
{
    (void)context;
    const long id = index / (LONGEST_SERIES / spy->rules.workers);
    CHECK(index >= 0 && index < LONGEST_SERIES && record->times[id]++ == 0,
          "a worker asked for a term outside its block. Does the count, or an end of a block,\n"
          "pass through an int?");
    meet();
    if (spy->rules.method != BY_THREADS)
        raise(SIGKILL);
    if (id == 0)
        huge_finish();
    for (;;)
        pause();
}

/* This comes last in its test. */
static inline void try_longest_series(struct rules rules)
{
    rules.must_meet = true;
    rules.workers = 4;
    check_trying("starting a sum of 10^15 terms, which needs a long for every index%s",
                 rules.method == BY_THREADS ? ""
                                            : ", and killing all 4 children in their first term");
    record = map_shared(sizeof *record);
    long sum = POISON_INT;
    spy_begin(rules);
    const bool complete =
        call_sum(&(struct series){LONGEST_SERIES, first_term, NULL}, rules.workers, &sum);
    spy_end();
    CHECK(!complete, "%s returned a sum, though no worker finished its block.%s", rules.function,
          record->times[0] == 0 ? "\nNo term was asked for. Does the count pass through an int?"
                                : "");
}

static inline void try_meeting(struct rules rules)
{
    rules.must_meet = true;
    const int teams[] = {3, MOST_WORKERS, (int)between(4, 7)};
    for (size_t i = 0; i < sizeof teams / sizeof *teams; i++) {
        rules.workers = teams[i];
        check_trying("keeping each of %d workers inside term until all are there, which they never "
                     "are if one holds a lock as it computes",
                     rules.workers);
        try_sum((struct trial){.rules = rules, .count = rules.workers});
    }
}

/* The children meet first, so that which of them runs first cannot change the outcome. */
static inline void try_killing_one(struct rules rules, int workers, int id, int fatal_signal)
{
    rules.must_meet = true;
    rules.workers = workers;
    check_trying("killing child %d of children 0 to %d by signal %d, once all are inside term", id,
                 workers - 1, fatal_signal);
    try_sum((struct trial){
        .rules = rules, .count = workers, .fatal_term = id + 1, .fatal_signal = fatal_signal});
}

static inline void try_killing(struct rules rules)
{
    for (int id = 0; id < 3; id++)
        try_killing_one(rules, 3, id, id == 1 ? SIGTERM : SIGKILL);
    const int workers = (int)between(4, 6);
    try_killing_one(rules, workers, (int)between(0, workers - 1), SIGKILL);
    try_killing_one(rules, MOST_WORKERS, MOST_WORKERS - 1, SIGKILL);
    try_longest_series(rules);
}

static inline void try_slow_add(struct rules rules)
{
    rules.must_sleep = true;
    for (rules.workers = 2; rules.workers <= MOST_WORKERS; rules.workers *= 2) {
        check_trying("keeping one of %d workers inside add until the rest are asleep or have ended",
                     rules.workers);
        try_sum((struct trial){.rules = rules, .count = between(37, 99)});
    }
}

#endif
