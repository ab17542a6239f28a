/* Tries a parallel sum on a series whose terms record who computed them. */
#ifndef TRIAL_H
#define TRIAL_H

#include "generator.h"
#include "labkit_helpers.h"
#include "seeded.h"
#include "series.h"
#include "spy.h"

#include <signal.h>

enum {
    MAX_TERMS = 1009
};

struct trial {
    struct rules rules;
    long count;
    long fatal_term; /* Counted from 1. Whoever computes it is killed. With 0, nobody is. */
    int fatal_signal;
    bool slow_add; /* The first worker into add stays while another could still come in. */
};

/* This lives in shared memory. */
struct record {
    struct trial trial;
    atomic_int times[MAX_TERMS];
    atomic_int computed_by[MAX_TERMS];
    atomic_int adds;
    atomic_int adding;
    atomic_long added;
    long *_Atomic total;
};

static struct record *record;

/* Calls the function under test. Each test file defines it. */
static bool call_sum(const struct series *series, int workers, long *sum);

/* Of either sign, and too large for an int or an exit status. */
static inline long value_of(long index)
{
    return (long)(generator_mix(generator_mix(check_seed()) + (uint64_t)index) >> 20) - (1L << 43);
}

static inline long recorded_term(long index, void *context)
{
    CHECK(context == record, "term was not given the series' context");
    CHECK(!is_caller(), "the caller computed term %ld itself. That is the workers' job.", index);
    CHECK(index >= 0 && index < record->trial.count,
          "a worker asked for term %ld of a series of %ld. Are its id and its block right?", index,
          record->trial.count);
    record->times[index]++;
    record->computed_by[index] = gettid();
    if (spy->rules.must_meet)
        meet();
    if (index + 1 == record->trial.fatal_term)
        raise(record->trial.fatal_signal);
    return value_of(index);
}

static inline bool others_are_still(void)
{
    if (!caller_has_stopped())
        return false;
    for (int i = 0; i < spy->started; i++) {
        const struct worker *worker = &spy->workers[i];
        const pid_t thread = worker->thread;
        if (thread == 0 || (thread != gettid() && !is_still(worker->process, thread)))
            return false;
    }
    return true;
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
    if (record->trial.slow_add) {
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
          sum == POISON_INT              ? "Nothing was stored in *sum."
          : sum == expected + POISON_INT ? "*sum did not start at 0."
          : sum == 0 ? "Was the result left in a worker's own copy, or taken before it was ready?"
          : trial->rules.longest_read > 0
              ? "Does every read go through read_fully?"
              : "Does the total start at 0, and is each part a long all the way?");
    CHECK(trial->rules.method == BY_PIPES || record->added == expected,
          "the sum is right, but the workers did not pass their parts to add");
}

/* The test says first, with check_trying, what this is for. */
static inline void try_sum(struct trial trial)
{
    record = map_shared(sizeof *record);
    record->trial = trial;
    const struct series series = {trial.count, recorded_term, record};
    long sum = POISON_INT;
    spy_begin(trial.rules);
    const bool complete = call_sum(&series, trial.rules.workers, &sum);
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
    } sizes[] = {{1, 1},          {10, 2}, {10, 4}, {0, 3}, {2, 5}, {MAX_TERMS, MOST_WORKERS},
                 {count, workers}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        rules.workers = sizes[i].workers;
        check_trying("summing %ld term(s) with %d worker(s)", sizes[i].count, rules.workers);
        try_sum((struct trial){.rules = rules, .count = sizes[i].count});
    }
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
}

static inline void try_slow_add(struct rules rules)
{
    for (rules.workers = 2; rules.workers <= MOST_WORKERS; rules.workers *= 2) {
        check_trying("keeping one of %d workers inside add until the rest are asleep or have ended",
                     rules.workers);
        try_sum((struct trial){.rules = rules, .count = between(37, 99), .slow_add = true});
    }
}

#endif
