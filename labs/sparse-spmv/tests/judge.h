/* What all the tests share: arrays, the teams to try, and the judging of costs. */
#ifndef JUDGE_H
#define JUDGE_H

#include "check.h"
#include "checkers/core/huge.h"
#include "checkers/memory/teams.h"
#include "costs.h"
#include "generator.h"
#include "labkit_helpers.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    SCHEDULES = 4,
    LARGE_COUNT = 100003
};

/* A call that has been counted on the model, and found right. */
struct job {
    const char *function;
    const char *arrays; /* Those that were watched. */
    long items;
    struct memory_counts counts;
};

static inline void *copy_of(const void *array, int count, size_t size)
{
    return memcpy(poisoned_array(count, size), array, (size_t)count * size);
}

/* A hash of an array, to show that it has not changed. */
static inline uint64_t digest(const void *array, int count, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < (size_t)count * size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)array + at, sizeof word);
        hash = (hash + word) * 0x9e3779b97f4a7c15U;
    }
    return hash;
}

static inline void check_no_leak(void)
{
    const char *leak = schedules_leak();
    CHECK(!leak, "The memory allocated at %s was never freed.", leak);
}

static inline void try_teams_and_sizes(void (*run)(int size))
{
    static const int teams[] = {1, 2, 3, 5, 17};
    static const int sizes[] = {7, 0, 1, 2, 3, 23};
    for (size_t team = 0; team < sizeof teams / sizeof *teams; team++) {
        offer_team(teams[team]);
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
            run(sizes[i]);
    }
    grant_team(5, 3);
    run(23);
    struct generator numbers = {check_seed()};
    offer_team(generator_between(&numbers, 4, 16));
    run(generator_between(&numbers, 8, 22));
}

/* This costs more, so only one schedule does it. */
static inline void try_large_team(void (*run)(int size))
{
    if (schedules_number() != 2)
        return;
    schedules_allow_steps(20000000);
    offer_team(schedules_crowd());
    run(schedules_crowd() + 41);
}

/* Call this just before a job of MOST_ITEMS. That shows whether each thread can work out its part,
 * and the schedule passes once all are under way. */
static inline void start_huge_job(const char *what)
{
    offer_team(5);
    check_trying("starting on %d %s, with %s", MOST_ITEMS, what, the_team());
    memory_begin();
    huge_pass_after(40000);
}

#define RETURNED_EARLY "Your function returned with most of the job undone. Does a size overflow?"

/* For a test of several schedules: every other one has the usual size, and the rest a seeded one.
 */
static inline int usual_or_larger(int usual)
{
    struct generator numbers = {check_seed()};
    return check_seed() % 2 ? usual : usual + generator_between(&numbers, 1, usual / 8);
}

static inline void start_counting(int threads)
{
    offer_team(threads);
    schedules_allow_steps(20000000);
    memory_begin();
}

/* The largest share of the watched accesses that one thread made, rounded up. */
static inline long busiest_percent(const struct memory_counts *counts)
{
    const long all = counts->all.watched_bytes_read + counts->all.watched_bytes_written;
    CHECK(all > 0, "The result was made without a look at the input.");
    long most = 0;
    for (int i = 0; i < counts->thread_count; i++) {
        const long own =
            counts->threads[i].watched_bytes_read + counts->threads[i].watched_bytes_written;
        most = own > most ? own : most;
    }
    return (most * 100 + all - 1) / all;
}

static inline void check_busiest(const struct job *job, int allowed, const char *advice)
{
    const long percent = busiest_percent(&job->counts);
    CHECK(percent <= allowed,
          "%s is right, but one thread made %ld%% of the accesses to %s.\n"
          "The most allowed is %d%%. %s\n%s",
          job->function, percent, job->arrays, allowed,
          job->counts.teams == 0 ? "No team of threads was started." : advice,
          memory_work_picture());
}

/* As costs.h defines it, for a job on a team of that many. */
static inline void check_shared(struct job job, int threads)
{
    CHECK(job.counts.thread_count <= threads,
          "%s ran on %d threads, where OpenMP would have chosen %d. Leave the size of the\n"
          "team to OpenMP, and ask omp_get_num_threads what it is.",
          job.function, job.counts.thread_count, threads);
    check_busiest(&job, SHARED_PERCENT, "Is the longest loop divided among the team?");
}

/* As costs.h defines it. The advice is for too much work, and for too few busy cores. */
static inline void check_efficient(struct job job, const char *if_wasteful, const char *if_idle)
{
    const long work = job.counts.all.work;
    CHECK(work <= WORK_PER_ITEM * job.items,
          "%s is right, but does %.1f units of work for each item. A simple loop does 2,\n"
          "and the most allowed is %d. %s",
          job.function, (double)work / (double)job.items, WORK_PER_ITEM, if_wasteful);
    check_busiest(&job, EFFICIENT_PERCENT, "Does the whole team share every long loop?");
    /* Rounded down, so that a near miss is not shown as the target itself. */
    const long tenths = work * 10 / job.counts.elapsed;
    CHECK(tenths >= LEAST_BUSY_CORES * 10L,
          "%s is right, but keeps only %.1f of %d cores busy. Expected at least %d.\n%s\n%s",
          job.function, (double)tenths / 10, MODEL_THREADS, LEAST_BUSY_CORES, if_idle,
          memory_work_picture());
}

#endif
