/* Task 2: the master. */
#include "job.h"

TASK(2);
CHECKER(mpi);

static const struct ranks_traffic *try_farm(const struct job *job, const char *words)
{
    check_trying("calling farm_master with count = %d, chunk = %d and w = %d%s%s", job->count,
                 job->chunk, workers_of(job), words, job->team->note);
    const struct ranks_traffic *traffic = run_job(job, farm_master);
    const int chunks = (int)divide_up(job->count, job->chunk);
    if (job->team->rank == 0)
        CHECK(chunks_sent(job, traffic) == chunks,
              "The results are right, but the master should send %d chunks, and sends %ld.", chunks,
              chunks_sent(job, traffic));
    return traffic;
}

/* Tasks take no time here, so the checker is free to choose which worker answers first. */
static void try_results(const struct team *team, int count, int chunk)
{
    try_farm(&(struct job){team, count, chunk, NULL}, "");
}

static void result_cases(const struct team *team)
{
    if (is_large(team)) {
        try_results(team, 101, 1);
        return;
    }
    try_results(team, 11, 1);
    try_results(team, 24, 3);
    try_results(team, 101, 7);

    /* Every worker gets a chunk. Too few is the next test's matter. */
    struct generator numbers = size_numbers(team);
    const int chunk = generator_between(&numbers, 2, 7);
    try_results(team, team->size * chunk + generator_between(&numbers, 0, 2 * chunk), chunk);

    if (has_large_case(team)) {
        try_results(team, 1000003, 1000000);
        try_results(team, 1031, 1);
    }
}

TEST(farm_results, 15, "each result reaches its place, whichever worker answers first")
{
    on_teams("2 3 8 67", result_cases);
}

static void few_cases(const struct team *team)
{
    try_results(team, 1, 1);
    if (is_large(team))
        return;
    try_results(team, 0, 1);
    try_results(team, 5, 2);
    try_results(team, 3, 1000000);

    struct generator numbers = size_numbers(team);
    const int chunk = generator_between(&numbers, 2, 7);
    try_results(team, generator_between(&numbers, 1, 3 * chunk), chunk);
}

TEST(farm_few_tasks, 5, "workers that get no task are stopped too")
{
    on_teams("2 5 33", few_cases);
}

static int light_cost(int task)
{
    return 1 + (int)((unsigned long)seeded_value(-1 - task) % 3);
}

/* Dealing chunks in turn gives one worker all the slow ones. */
static int slow_in_turn(const struct job *job, int task)
{
    return light_cost(task) + (task / job->chunk % workers_of(job) == 0 ? 30 : 0);
}

/* So does giving each worker a block. */
static int slow_at_first(const struct job *job, int task)
{
    return light_cost(task) + (task < job->count / workers_of(job) ? 30 : 0);
}

static void try_balance(const struct job *job, const char *words)
{
    check_balance(job, try_farm(job, words), longest_run(job, job->chunk),
                  "Some worker is idle while chunks wait. Give the next one to whichever worker "
                  "answers first, as soon as it does.");
}

static void balance_cases(const struct team *team)
{
    const int workers = team->size - 1;
    if (is_large(team)) {
        if (ranks_is_first_order())
            try_balance(&(struct job){team, 4 * workers + 1, 1, slow_in_turn},
                        ", where one task in every w is slow");
        return;
    }
    try_balance(&(struct job){team, 6 * workers + 1, 1, slow_in_turn},
                ", where one task in every w is slow");
    try_balance(&(struct job){team, 12 * workers + 1, 2, slow_at_first},
                ", where the first tasks are slow");

    struct generator numbers = size_numbers(team);
    const int chunk = generator_between(&numbers, 1, 3);
    const int count = generator_between(&numbers, 3 * workers * chunk, 5 * workers * chunk);
    try_balance(&(struct job){team, count, chunk, slow_in_turn},
                ", where one chunk in every w is slow");
}

TEST(farm_balance, 15, "no worker is idle while slow tasks hold up another")
{
    on_teams("5 33", balance_cases);
}
