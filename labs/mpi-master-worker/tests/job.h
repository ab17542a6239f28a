/* One run of the student's master with workers of the test's own, and checks on what comes of it.
 */
#ifndef JOB_H
#define JOB_H

#include "farm.h"
#include "team.h"

#include <stdio.h>

/* Where tasks take time on the checker's modelled clock, that is an input's remainder by this. */
enum {
    COST_LIMIT = 128
};

struct job {
    const struct team *team;
    int count;
    int chunk;                                    /* 0 if the master chooses. */
    int (*cost)(const struct job *job, int task); /* NULL if tasks take no time. */
};

static inline int workers_of(const struct job *job)
{
    return job->team->size - 1;
}

static inline long input_of(const struct job *job, int task)
{
    if (!job->cost && task >= 1 && task <= COUNT(edge_values))
        return edge_values[task - 1];
    return seeded_value(task) * COST_LIMIT + (job->cost ? job->cost(job, task) : 0);
}

/* Checks that it is one of the chunks that farm.h describes. The search starts at number *next. */
static inline void check_chunk(const struct job *job, const long *tasks, int length, int *next)
{
    const int chunks = (int)divide_up(job->count, job->chunk);
    for (int tried = 0; tried < chunks; tried++, *next = (*next + 1) % chunks) {
        const int start = *next * job->chunk;
        const int expected = job->count - start < job->chunk ? job->count - start : job->chunk;
        if (tasks[0] == input_of(job, start) && length == expected)
            return;
    }
    CHECK(false,
          "This worker is sent %d inputs that are not one of the chunks.\nCut the tasks in "
          "order, into chunks of %d. Only the last may be shorter.",
          length, job->chunk);
}

/* Stands in for farm_worker. It knows the job, and so how much room a chunk can need. */
static inline void serve(const struct job *job)
{
    long *tasks = poisoned_array(job->count + 1, sizeof(long));
    for (int next = 0, length;;) {
        MPI_Status status;
        MPI_Recv(tasks, job->count + 1, MPI_LONG, 0, MPI_ANY_TAG, job->team->comm, &status);
        MPI_Get_count(&status, MPI_LONG, &length);
        CHECK(status.MPI_TAG == (length > 0 ? TAG_WORK : TAG_STOP),
              "This worker is sent %d inputs with the tag %d.\nA chunk has TAG_WORK and one input "
              "or more, and TAG_STOP has none.",
              length, status.MPI_TAG);
        if (length == 0)
            break;
        if (job->chunk > 0)
            check_chunk(job, tasks, length, &next);
        for (int i = 0; i < length; i++) {
            ranks_work(job->cost ? (long)((unsigned long)tasks[i] % COST_LIMIT) : 0);
            tasks[i] = result_for(tasks[i]);
        }
        MPI_Send(tasks, length, MPI_LONG, 0, TAG_RESULT, job->team->comm);
    }
    free(tasks);
}

static inline void check_result(const struct job *job, int task, long result)
{
    const long expected = result_for(input_of(job, task));
    if (result == expected)
        return;
    CHECK(result != POISON_LONG,
          "results[%d] is never written.\nWas its chunk sent, and its answer stored in its place?",
          task);
    for (int other = 0; other < job->count; other++)
        CHECK(result != result_for(input_of(job, other)),
              "results[%d] holds the result of task %d.\nAnswers need not come in the order in "
              "which their chunks left. Which chunk did that worker have?",
              task, other);
    CHECK(false, "results[%d] should be %ld, but is %ld.", task, expected, result);
}

/* Runs the farm and checks its results. Returns the traffic. */
static inline const struct ranks_traffic *
run_job(const struct job *job, void (*master)(const long *, long *, int, int, MPI_Comm))
{
    const int count = job->team->rank == 0 ? job->count : 0;
    long *inputs = poisoned_array(count, sizeof(long));
    long *results = poisoned_array(count, sizeof(long));
    for (int task = 0; task < count; task++)
        inputs[task] = input_of(job, task);

    ranks_begin();
    if (job->team->rank == 0)
        master(inputs, results, count, job->chunk, job->team->comm);
    else if (takes_part(job->team))
        serve(job);
    ranks_end();

    for (int task = 0; task < count; task++) {
        check_result(job, task, results[task]);
        CHECK(inputs[task] == input_of(job, task), "It changes inputs[%d], which is const.", task);
    }
    free(inputs);
    free(results);
    check_no_leak();
    return ranks_traffic();
}

/* Only the master checks this. It counts TAG_STOP out. */
static inline long chunks_sent(const struct job *job, const struct ranks_traffic *traffic)
{
    const struct rank_traffic *master = &traffic->of[ranks_rank()];
    CHECK(master->bytes_sent == job->count * (long)sizeof(long),
          "The results are right, but the master sends %ld longs for %d tasks.\nSend each input "
          "once, and nothing with TAG_STOP.",
          master->bytes_sent / (long)sizeof(long), job->count);
    return master->messages_sent - workers_of(job);
}

/* The time of the longest run of `length` tasks, when they are cut in order. */
static inline long longest_run(const struct job *job, int length)
{
    long longest = 0;
    long time = 0;
    for (int task = 0; task < job->count; task++) {
        time = (task % length == 0 ? 0 : time) + job->cost(job, task);
        longest = time > longest ? time : longest;
    }
    return longest;
}

static inline void check_balance(const struct job *job, const struct ranks_traffic *traffic,
                                 long slack, const char *advice)
{
    char shares[RANKS_ON_REQUEST * 48] = "";
    int length = 0;
    for (int rank = 0; rank < ranks_size(); rank++)
        if (traffic->of[rank].work > 0)
            length += snprintf(shares + length, sizeof shares - length,
                               "  rank %d is busy for %ld\n", rank, traffic->of[rank].work);
    const long share = longest_run(job, job->count) / workers_of(job);
    CHECK(traffic->time <= share + slack,
          "The results are right, but the farm takes %ld units of time.\nAn even share of the work "
          "is %ld, and the limit is %ld.\n%s%s",
          traffic->time, share, share + slack, shares, advice);
}

#endif
