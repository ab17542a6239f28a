/* Task 5, a stretch: chunks that shrink. */
#include "job.h"

TASK(5);
CHECKER(mpi);

static void call_guided(const long *inputs, long *results, int count, int chunk, MPI_Comm comm)
{
    (void)chunk;
    farm_guided(inputs, results, count, comm);
}

static int slow_at_first(const struct job *job, int task)
{
    return task < job->count / workers_of(job) ? 10 : 5;
}

static int slow_at_last(const struct job *job, int task)
{
    return slow_at_first(job, job->count - 1 - task);
}

/* A first chunk of just these ends with the rest of the work. Any longer one ends late. */
static int slow_at_very_first(const struct job *job, int task)
{
    return task < job->count / (2 * workers_of(job) - 1) ? 10 : 5;
}

static void try_guided(const struct job *job)
{
    check_trying("calling farm_guided with count = %d and w = %d%s%s", job->count, workers_of(job),
                 job->cost ? ", where some tasks take twice as long" : "", job->team->note);
    const struct ranks_traffic *traffic = run_job(job, call_guided);
    const int limit = 2 * workers_of(job) * log2_up(job->count + 1);
    if (job->team->rank == 0)
        CHECK(chunks_sent(job, traffic) <= limit,
              "The results are right, but the master sends %ld chunks, and the limit is %d.",
              chunks_sent(job, traffic), limit);
    if (job->cost)
        check_balance(job, traffic, longest_run(job, 1),
                      "A chunk must end before the others run out of work, even if its tasks are "
                      "the slow ones.");
}

static void guided_cases(const struct team *team)
{
    if (is_large(team)) {
        try_guided(&(struct job){.team = team, .count = 101});
        return;
    }
    if (has_large_case(team))
        try_guided(&(struct job){.team = team, .count = 300007});
    try_guided(&(struct job){.team = team, .count = 1});
    try_guided(&(struct job){.team = team, .count = 0});
    try_guided(&(struct job){.team = team, .count = 1009});
    if (team->size == 4) {
        try_guided(&(struct job){.team = team, .count = 101, .cost = slow_at_first});
        try_guided(&(struct job){.team = team, .count = 211, .cost = slow_at_last});
        try_guided(&(struct job){.team = team, .count = 503, .cost = slow_at_very_first});
    }
}

TEST(guided_chunks, 0, "shrinking chunks give an even finish with few messages")
{
    on_teams("2 4 33", guided_cases);
}
