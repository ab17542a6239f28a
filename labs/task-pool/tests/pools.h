/* Ways to run tasks on a pool: freely, one at a time, in a flood, and on the model's clock. */
#ifndef POOLS_H
#define POOLS_H

#include "floods.h"
#include "pool.h"

static inline struct pool *new_pool(int workers)
{
    check_trying("creating a pool of %d%s", workers,
                 workers > 16 ? ", for which an array of fixed size may be too small" : "");
    const int before = schedules_unjoined();
    struct pool *pool = pool_create(workers);
    CHECK(pool, "pool_create returned NULL");
    CHECK(schedules_unjoined() - before == workers,
          "expected pool_create to leave %d thread%s for pool_destroy to join, found %d", workers,
          plural(workers), schedules_unjoined() - before);
    return pool;
}

/* For the last pool of a test. */
static inline void end_pool(struct pool *pool)
{
    check_trying("destroying the pool, which must wake every worker that sleeps");
    pool_destroy(pool);
    check_trying("looking for what is left after pool_destroy");
    check_tidy("pool_destroy");
}

static inline struct job *pool_job(struct pool *pool, int workers, struct graph *graph)
{
    struct job *job = new_job(graph, workers);
    job->pool = pool;
    check_trying("running %s on a pool of %d", graph_words(graph), workers);
    return job;
}

static inline void run_job(void *argument)
{
    struct job *job = argument;
    const uint64_t before = fingerprint(job->graph);
    actor_writes(&job->input, "prepares");
    CHECK(pool_run(job->pool, job->graph, do_task, job), "pool_run returned false");
    check_finished(job, "pool_run");
    CHECK(fingerprint(job->graph) == before, "pool_run changed the graph");
    CHECK(share_of(job, pthread_self()) == 0, "the caller of pool_run ran a task itself");
    for (int task = 0; task < job->graph->count; task++)
        actor_reads(&job->outputs[task], "uses a result");
}

/* Runs two graphs on one new pool, and destroys all three. */
static inline void run_pair(int workers, struct graph *one, struct graph *other)
{
    struct pool *pool = new_pool(workers);
    struct job *first = pool_job(pool, workers, one);
    run_job(first);
    struct job *second = pool_job(pool, workers, other);
    check_trying("running %s, as the second graph on a pool of %d", graph_words(other), workers);
    run_job(second);
    end_pool(pool);
    free_job(first);
    free_job(second);
}

static inline bool could_start(const struct job *job, int task)
{
    bool could = job->progress[task] == NOT_STARTED;
    for (int input = 0; input < job->graph->count; input++)
        could &= job->progress[input] == FINISHED || !has_edge(job->graph, input, task);
    return could;
}

static inline void check_greedy(const struct job *job)
{
    const int running = count_tasks(job, RUNNING);
    CHECK(running <= job->workers, "%d tasks are running at once on a pool of %d", running,
          job->workers);
    for (int task = 0; running < job->workers && task < job->graph->count; task++)
        CHECK(!could_start(job, task),
              "Task %d is ready, but stays waiting while only %d of the %d workers %s busy (tasks "
              "finished: %d).\n%s",
              task, running, job->workers, running == 1 ? "is" : "are", count_tasks(job, FINISHED),
              why_idle(job, "Was a worker woken for each task that became ready? A signal wakes "
                            "one thread, and a\n"
                            "broadcast all. Or is the task kept for a worker that is busy, or for "
                            "a later round?"));
}

/* Holds every task up, and lets one finish at a time. Destroys the graph. */
static inline void step_through(struct pool *pool, int workers, struct graph *graph)
{
    struct generator numbers = {check_seed()};
    actors_settle_asleep();
    struct job *job = pool_job(pool, workers, graph);
    check_trying("running %s on a pool of %d, and letting one finish at a time", graph_words(graph),
                 workers);
    gate_tasks(job, graph->count);
    struct actor *caller = actor_start("caller", run_job, job);
    for (int finished = 0; finished < graph->count; finished++) {
        actors_settle_asleep();
        check_greedy(job);
        int task = (int)generator_below(&numbers, (uint32_t)graph->count);
        while (job->progress[task] != RUNNING)
            task = (task + 1) % graph->count;
        release_task(job, task);
    }
    actor_join(caller);
    free_job(job);
}

static inline void run_flood(void *argument)
{
    struct flood *flood = argument;
    CHECK(pool_run(flood->pool, flood->graph, flood_task, flood), "pool_run returned false");
    flood_check_finished(flood, "pool_run");
}

/* Makes the flood's pool, and destroys it. */
static inline void expect_greedy_flood(struct flood flood)
{
    flood_begin(&flood);
    flood.pool = new_pool(flood.workers);
    actors_settle_asleep();
    check_trying("running %s on a pool of %d, and holding up %d of them", graph_words(flood.graph),
                 flood.workers, flood.holds);
    struct actor *caller = actor_start("caller", run_flood, &flood);
    const int waiting = flood_settle(&flood);
    CHECK(waiting == 0 || flood.held == flood.workers,
          "%d ready task%s did not start, while only %d of the %d workers are busy.\n"
          "Was a worker woken for each? Or did one take several tasks at once, which now wait\n"
          "behind a slow one? Is some array of a fixed size?",
          waiting, plural(waiting), flood.held, flood.workers);
    flood_end(&flood, caller);
    end_pool(flood.pool);
}

/* Every worker of a very large pool must be woken. */
static inline void expect_greedy_crowd(bool has_edges)
{
    const int workers = schedules_crowd();
    const int width = workers + 3;
    const struct fan fan = has_edges ? (struct fan){width + 2, true, width} : without_edges(width);
    expect_greedy_flood((struct flood){.fan = fan, .holds = workers, .workers = workers});
}

/* All workers but one are held up, while many tasks are ready, and that one must run the rest. */
static inline void expect_greedy_with_many(struct fan fan, int workers)
{
    expect_greedy_flood(
        (struct flood){.fan = fan, .holds = workers - 1, .spacing = 1000, .workers = workers});
}

/* On a pool of MODEL_WORKERS, each with a core of its own. Destroys the graph. */
static inline struct memory_counts time_graph(struct graph *graph, const long *true_costs,
                                              const char **advice)
{
    struct pool *pool = new_pool(MODEL_WORKERS);
    actors_settle();
    struct job *job = pool_job(pool, MODEL_WORKERS, graph);
    job->true_costs = true_costs;
    memory_begin();
    run_job(job);
    const struct memory_counts counts = memory_end();
    CHECK(threads_used(job) <= MODEL_WORKERS, "%d threads ran tasks, in a pool of %d",
          threads_used(job), MODEL_WORKERS);
    *advice = why_idle(job, *advice);
    end_pool(pool);
    free_job(job);
    check_trying("timing it on a model of %d equally fast cores", MODEL_WORKERS);
    return counts;
}

/* No greedy schedule takes longer than the bound in README.md. A twentieth more is for the pool's
 * own code. */
static inline void expect_speedup(struct planted known, const long *true_costs)
{
    const char *advice = "Workers were idle while tasks were ready. Wake enough of them,\n"
                         "and let each take one task at a time.";
    const int count = known.graph->count;
    const long elapsed = time_graph(known.graph, true_costs, &advice).elapsed;
    const long bound =
        (known.work + (MODEL_WORKERS - 1) * known.critical_path) * BLOCKS_IN_A_COST / MODEL_WORKERS;
    const double speedup = model_speedup(known.work, elapsed);
    const double least = model_speedup(known.work, bound + bound / 20);
    CHECK(speedup >= least,
          "All %d tasks were run, but the speedup is %.2f.\n"
          "With work %ld and a critical path of %ld, a greedy pool reaches at least %.2f.\n%s\n%s",
          count, speedup, known.work, known.critical_path, least, advice, memory_work_picture());
}

#endif
