/* What all the tests share: the teams and sizes to try, and the judging of speed. */
#ifndef JUDGE_H
#define JUDGE_H

#include "check.h"
#include "checkers/core/huge.h"
#include "checkers/memory/teams.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "speedup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From <omp.h>, which the compiler of the tests need not have. */
int omp_get_num_threads(void);

enum {
    CALL_WORK = 100, /* What one call of the given function stands for. */
    SCHEDULES = 12,
    LARGE_COUNT = 100003
};

/* A job that has been run on the model, and found right. */
struct job {
    const char *function;
    struct memory_counts counts;
    long needed;        /* The work of the calls that it needs. */
    const char *advice; /* For when threads stand idle. */
};

#define LOOP_ADVICE "Does a `for` divide the longest loop, in chunks small enough to go round?"

/* For the function that a test gives to student code. */
static inline void count_call(long work)
{
    const int team = omp_get_num_threads();
    CHECK(team <= team_offered,
          "Your code started a team of %d, where OpenMP would have chosen %d. Leave the size to\n"
          "OpenMP, which knows the machine: use neither num_threads nor omp_set_num_threads.",
          team, team_offered);
    largest_team = team > largest_team ? team : largest_team;
    memory_work(work);
}

/* A number from 0 to limit - 1, which depends on key and on the seed. */
static inline long scrambled(long key, long limit)
{
    return (long)(generator_mix(generator_mix(check_seed()) + (uint64_t)key) % (uint64_t)limit);
}

static inline void try_teams(void (*run)(int count))
{
    static const int teams[] = {2, 1, 3, 5};
    static const int counts[] = {7, 0, 1, 2, 3, 20, 61};
    for (int team = 0; team < COUNT(teams); team++) {
        offer_team(teams[team]);
        for (int i = 0; i < COUNT(counts); i++)
            run(counts[i]);
    }
    grant_team(5, 3);
    run(20);
    offer_team(2 + (int)scrambled(-1, MODEL_THREADS - 1));
    run(4 + (int)scrambled(-2, 60));

    if (schedules_number() == 2) {
        schedules_allow_steps(20000000);
        offer_team(schedules_crowd());
        run(schedules_crowd() + 41);
    }
}

/* `start` calls the student's function on a job of MOST_COUNT. That shows whether each thread can
 * work out its part, and the schedule passes once all are under way. */
static inline void try_huge_job(void (*start)(void))
{
    offer_team(5);
    check_trying("starting a job of size %d on %s", MOST_COUNT, the_team());
    memory_begin();
    huge_pass_after(40000);
    start();
    CHECK(false, "Your function returned with most of the job undone. Does a size overflow?");
}

/* These jobs cost more, so each gets one schedule. */
static inline void try_larger(void (*run_large)(void), void (*start_huge)(void))
{
    if (schedules_number() == 1) {
        schedules_allow_steps(20000000);
        offer_team(3);
        run_large();
    }
    if (schedules_number() == 3)
        try_huge_job(start_huge);
}

/* A job that is counted has the same schedule every time, and only its inputs differ. */
static inline bool counts_a_job(void)
{
    return schedules_number() <= 2;
}

static inline void start_counting(void)
{
    offer_team(MODEL_THREADS);
    schedules_allow_steps(20000000);
    memory_begin();
}

static inline long busiest_work(const struct job *job)
{
    long most = 0;
    for (int i = 0; i < job->counts.thread_count; i++)
        most = job->counts.threads[i].work > most ? job->counts.threads[i].work : most;
    return most;
}

/* The result lasts until the next call. */
static inline const char *why_slow(const struct job *job)
{
    const long work = job->counts.all.work;
    const long elapsed = job->counts.elapsed;
    const long busiest = busiest_work(job);
    if (job->counts.teams == 0)
        return "No team of threads was started. Only a directive with `parallel` in it starts one.";
    if (largest_team > 1 && largest_team < MODEL_THREADS)
        return "Your team was smaller than the machine. Leave its size to OpenMP.";
    if (work > job->needed * 3 / 2)
        return "The threads did far more work than the job needs, and the extra does not count.\n"
               "Does each of them do the whole job?";

    const char *symptom = "The work is uneven: some threads stood idle while the busiest went on.";
    if (busiest > work * 9 / 10)
        symptom = "There was a team, but one thread did nearly everything.";
    else if (elapsed > work * 8 / 10)
        return "The threads took turns: while one worked, the others waited. A critical section\n"
               "admits one thread at a time, so one around the whole body makes the loop serial\n"
               "again. So does a lock. Keep the costly call outside it.";
    else if (elapsed > busiest * 3 / 2)
        symptom = "Even the busiest thread spent much of its time waiting for others.";
    static char text[400];
    snprintf(text, sizeof text, "%s\n%s", symptom, job->advice);
    return text;
}

static inline void check_shared(struct job job)
{
    /* The code around the calls is work too, so one thread can do more than is needed. */
    const long percent = busiest_work(&job) * 100 / job.needed;
    CHECK(percent <= MOST_PERCENT_ON_ONE_THREAD,
          "%s is right, but one thread did %ld%% of the job. The most allowed is %d%%.\n%s\n%s",
          job.function, percent < 100 ? percent : 100, MOST_PERCENT_ON_ONE_THREAD, why_slow(&job),
          memory_work_picture());
}

static inline void check_speedup(struct job job, double target)
{
    const long useful = job.counts.all.work < job.needed ? job.counts.all.work : job.needed;
    /* Rounded down, so that a near miss is not shown as the target itself. */
    const long hundredths = useful * 100 / job.counts.elapsed;
    const double speedup = (double)hundredths / 100;
    CHECK(speedup >= target,
          "%s is right, but its speedup is %.2f. Expected at least %.1f.\n%s\n%s", job.function,
          speedup, target, why_slow(&job), memory_work_picture());
}

#endif
