/* Tasks that check when and where they are run, and that a test can hold up. */
#ifndef JOBS_H
#define JOBS_H

#include "checkers/core/failures.h"
#include "checkers/memory/counts.h"
#include "graphs.h"

#include <semaphore.h>

enum {
    MODEL_WORKERS = 4,
    BLOCKS_IN_A_COST = 10000,
    MAX_GATES = 16
};

enum progress {
    NOT_STARTED,
    RUNNING,
    FINISHED
};

struct job {
    struct graph *graph;
    int workers;
    struct pool *pool;      /* If a pool is to run it. */
    const long *true_costs; /* If set, tasks take this long on the model's clock. */
    int gated;              /* The tasks below this number stay running until they are released. */
    sem_t gates[MAX_GATES];
    bool ran_under_lock;
    enum progress progress[MAX_TASKS];
    pthread_t threads[MAX_TASKS];

    /* These stand for the tasks' data, so that the checker sees whether accesses are ordered. */
    char input;
    char outputs[MAX_TASKS];
};

static const char after_waking[] =
    "Did a worker take a task when none was ready? After pthread_cond_wait returns,\n"
    "test the condition again: use `while`, not `if`.";

/* The job owns the graph. */
static inline struct job *new_job(struct graph *graph, int workers)
{
    struct job *job = calloc(1, sizeof *job);
    CHECK(job, "the test ran out of memory");
    job->graph = graph;
    job->workers = workers;
    return job;
}

static inline void free_job(struct job *job)
{
    graph_destroy(job->graph);
    free(job);
}

static inline void gate_tasks(struct job *job, int count)
{
    job->gated = count;
    for (int task = 0; task < count; task++)
        CHECK(sem_init(&job->gates[task], 0, 0) == 0, "the test cannot make a semaphore");
}

static inline void release_task(struct job *job, int task)
{
    CHECK(sem_post(&job->gates[task]) == 0, "the test cannot post a semaphore");
}

static inline int count_tasks(const struct job *job, enum progress progress)
{
    int count = 0;
    for (int task = 0; task < job->graph->count; task++)
        count += job->progress[task] == progress;
    return count;
}

static inline void read_inputs(struct job *job, int task)
{
    for (int input = 0; input < job->graph->count; input++) {
        if (!has_edge(job->graph, input, task))
            continue;
        CHECK(
            job->progress[input] == FINISHED, "Task %d started while its input, task %d, %s", task,
            input,
            job->progress[input] == RUNNING
                ? "was still running.\n"
                  "A task is ready only when the last of its inputs has returned from the function."
                : "had not even started.\n"
                  "A task is ready only when all of its inputs have finished.");
        actor_reads(&job->outputs[input], "uses an input");
    }
}

static inline void do_task(void *context, int task)
{
    struct job *job = context;
    const char *cause = job->pool ? after_waking : "Check where each thread's tasks start and end.";
    CHECK(task >= 0 && task < job->graph->count, "A task was run that is not one of the %d.\n%s",
          job->graph->count, cause);
    CHECK(job->progress[task] == NOT_STARTED, "Task %d was run twice.\n%s", task, cause);
    job->progress[task] = RUNNING;
    job->threads[task] = pthread_self();
    job->ran_under_lock |= schedules_locks_held() > 0;
    read_inputs(job, task);
    actor_reads(&job->input, "starts a task");
    if (job->true_costs)
        memory_work(job->true_costs[task] * BLOCKS_IN_A_COST);
    if (task < job->gated)
        CHECK(sem_wait(&job->gates[task]) == 0, "the test cannot wait for a semaphore");
    actor_writes(&job->outputs[task], "ends a task");
    job->progress[task] = FINISHED;
}

/* For the caller, as soon as the student's function has returned. */
static inline void check_finished(const struct job *job, const char *function)
{
    for (int task = 0; task < job->graph->count; task++)
        CHECK(job->progress[task] == FINISHED, "%s returned, but task %d %s", function, task,
              job->progress[task] == RUNNING ? "was still running.\n"
                                               "A task that has been taken has not yet finished."
                                             : "had not started.\n"
                                               "Either no thread was given it, or the caller did "
                                               "not wait until it had finished.");
}

static inline void check_tidy(const char *function)
{
    CHECK(schedules_unjoined() == 0, "%s returned with %d thread%s not joined", function,
          schedules_unjoined(), plural(schedules_unjoined()));
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
}

/* Has a function such as blocks_run meet each failure in turn. `check` judges a run that succeeds.
 */
static inline void run_with_failures(bool (*run)(int, int, task_function *, void *),
                                     const char *function, void (*check)(const struct job *))
{
    schedules_set_count(20);
    while (failures_next()) {
        struct job *job = new_job(new_graph(5), 3);
        check_trying("running 5 tasks on 3 workers");
        const bool ran = run(job->graph->count, job->workers, do_task, job);
        const bool failed = failures_stop();
        CHECK(ran || failed, "%s returned false, although no call had failed", function);
        if (ran) {
            check_finished(job, function);
            check(job);
        }
        check_tidy(function);
        const int finished = count_tasks(job, FINISHED);
        actors_settle();
        CHECK(count_tasks(job, FINISHED) == finished, "tasks ran on after %s had returned",
              function);
        free_job(job);
    }
}

/* How many tasks the thread has run. */
static inline int share_of(const struct job *job, pthread_t thread)
{
    int share = 0;
    for (int task = 0; task < job->graph->count; task++)
        share += job->progress[task] != NOT_STARTED && pthread_equal(job->threads[task], thread);
    return share;
}

static inline int threads_used(const struct job *job)
{
    int threads = 0;
    for (int task = 0; task < job->graph->count; task++) {
        int first = 0;
        while (!pthread_equal(job->threads[first], job->threads[task]))
            first++;
        threads += first == task;
    }
    return threads;
}

/* How many tasks ran on another thread than the task before. */
static inline int count_breaks(const struct job *job)
{
    int breaks = 0;
    for (int task = 1; task < job->graph->count; task++)
        breaks += !pthread_equal(job->threads[task], job->threads[task - 1]);
    return breaks;
}

/* For tasks that should have overlapped and did not. */
static inline const char *why_idle(const struct job *job, const char *otherwise)
{
    return job->ran_under_lock
               ? "A task was run with a lock held, which shuts the other threads out.\n"
                 "Unlock before the call, and lock again after it."
               : otherwise;
}

/* Makes the tasks from `first` to before `end` twenty times as costly as the rest, give or take.
 * Returns the work. */
static inline long make_uneven(long *costs, int count, int first, int end)
{
    struct generator numbers = {check_seed()};
    long work = 0;
    for (int task = 0; task < count; task++)
        work += costs[task] = task >= first && task < end ? 18 + generator_below(&numbers, 5) : 1;
    return work;
}

/* Rounded down, so that a near miss is not shown as the target itself. */
static inline double model_speedup(long work, long elapsed)
{
    const long hundredths = work * BLOCKS_IN_A_COST * 100 / elapsed;
    return (double)hundredths / 100;
}

#endif
