/* What all the tests share: the teams and sizes to try, and the judging of speed. */
#ifndef JUDGE_H
#define JUDGE_H

#include "check.h"
#include "checkers/memory/counts.h"
#include "generator.h"
#include "speedup.h"

#include <stdlib.h>
#include <string.h>

enum {
    CALL_WORK = 100, /* What one call of the given function stands for. */
    SCHEDULES = 12,
    POISON = 0x5a
};

/* A job that has been run on the model, and found right. */
struct job {
    struct memory_counts counts;
    long needed; /* The work of the calls that it needs. */
};

/* A number from 0 to limit - 1, which depends on key and on the seed. */
static inline long scrambled(long key, long limit)
{
    return (long)(generator_mix(generator_mix(check_seed()) + (uint64_t)key) % (uint64_t)limit);
}

/* The checker reports any access just outside it. */
static inline void *poisoned_array(int count, size_t size)
{
    void *array = malloc(count > 0 ? (size_t)count * size : 1);
    CHECK(array, "the test ran out of memory");
    return memset(array, POISON, (size_t)count * size);
}

static inline void try_small_jobs(void (*run)(int count, int threads))
{
    static const int teams[] = {2, 1, 3, 5};
    static const int counts[] = {7, 0, 1, 2, 3, 20, 61};
    for (size_t team = 0; team < sizeof teams / sizeof *teams; team++) {
        memory_use_threads(teams[team]);
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
            run(counts[i], teams[team]);
    }
}

static inline void start_counting(void)
{
    memory_use_threads(MODEL_THREADS);
    schedules_allow_steps(4000000);
    memory_begin();
}

static inline long busiest_work(const struct job *job)
{
    long most = 0;
    for (int i = 0; i < job->counts.thread_count; i++)
        most = job->counts.threads[i].work > most ? job->counts.threads[i].work : most;
    return most;
}

static inline const char *why_slow(const struct job *job)
{
    const long work = job->counts.all.work;
    const long elapsed = job->counts.elapsed;
    const long busiest = busiest_work(job);
    if (job->counts.teams == 0)
        return "No team of threads was started.";
    if (work > job->needed * 3 / 2)
        return "The threads did far more work than the job needs, and the extra does not count. "
               "Does each of them do the whole job?";
    if (busiest > work * 9 / 10)
        return "There was a team, but one thread did nearly everything.";
    if (elapsed > work * 8 / 10)
        return "The threads took turns: while one worked, the others waited. A critical section "
               "or a lock admits one thread at a time, so one round the whole body makes the loop "
               "serial again. Keep the costly call outside it.";
    if (elapsed > busiest * 3 / 2)
        return "Even the busiest thread spent much of its time waiting for others.";
    return "The work is uneven: some threads stood idle while the busiest went on.";
}

static inline void check_shared(struct job job)
{
    const long percent = busiest_work(&job) * 100 / job.needed;
    CHECK(percent <= MOST_PERCENT_ON_ONE_THREAD,
          "The result is right, but one thread did %ld%% of the work that the job needs. The most "
          "allowed is %d%%.\n%s\n%s",
          percent, MOST_PERCENT_ON_ONE_THREAD, why_slow(&job), memory_work_picture());
}

static inline void check_speedup(struct job job, double target)
{
    const long useful = job.counts.all.work < job.needed ? job.counts.all.work : job.needed;
    const double speedup = (double)useful / (double)job.counts.elapsed;
    CHECK(speedup >= target,
          "The result is right, but the speedup is %.2f. Expected at least %.1f.\n%s\n%s", speedup,
          target, why_slow(&job), memory_work_picture());
}

#endif
