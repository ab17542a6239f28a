/* Very many tasks, with checks that take constant time for each. Some are held up while they run.
 */
#ifndef FLOODS_H
#define FLOODS_H

#include "checkers/core/huge.h"
#include "jobs.h"

struct flood {
    struct fan fan;
    int holds;   /* How many of the tasks that can run at once are held up, */
    int spacing; /* with so many starts from one to the next. */
    int workers;
    struct pool *pool;
    struct graph *graph;
    sem_t gate;
    int started;
    int finished;
    int held;
    bool *has_started;
};

static inline void flood_begin(struct flood *flood)
{
    flood->graph = fan_graph(flood->fan);
    flood->has_started = calloc((size_t)flood->graph->count, sizeof *flood->has_started);
    CHECK(flood->has_started, "the test ran out of memory");
    CHECK(sem_init(&flood->gate, 0, 0) == 0, "the test cannot make a semaphore");

    /* It is for other tests to judge a cost that is more than linear. */
    schedules_allow_steps(200L * LARGE_COUNT);
    huge_pass_after(400L * LARGE_COUNT);
}

static inline void flood_task(void *context, int task)
{
    struct flood *flood = context;
    const int count = flood->graph->count;
    CHECK(task >= 0 && task < count, "A task was run that is not one of the %d.", count);
    CHECK(!flood->has_started[task], "Task %d was run twice.\nIs some array of a fixed size?",
          task);
    flood->has_started[task] = true;
    flood->started++;

    const struct fan fan = flood->fan;
    const int place = fan_number(fan, task);
    const bool is_parallel = place >= fan.has_hub && place < fan.has_hub + fan.width;
    const int inputs = is_parallel ? fan.has_hub : place;
    CHECK(flood->finished >= inputs, "Task %d started before all its inputs had finished.", task);
    if (fan.has_hub && place == 0)
        CHECK(sem_wait(&flood->gate) == 0, "the test cannot wait for a semaphore");
    if (is_parallel && flood->held < flood->holds &&
        flood->started > flood->held * flood->spacing) {
        flood->held++;
        CHECK(sem_wait(&flood->gate) == 0, "the test cannot wait for a semaphore");
    }
    flood->finished++;
}

static inline void flood_check_finished(const struct flood *flood, const char *function)
{
    CHECK(flood->finished == flood->graph->count,
          "%s returned with %d of %d tasks finished.\nIs some array of a fixed size?", function,
          flood->finished, flood->graph->count);
}

/* Waits until no more can start, and returns how many are ready but have not. */
static inline int flood_settle(struct flood *flood)
{
    actors_settle();
    if (flood->fan.has_hub) {
        /* It finishes only now, when every other worker has gone back to sleep. */
        CHECK(sem_post(&flood->gate) == 0, "the test cannot post a semaphore");
        actors_settle();
    }
    return flood->fan.has_hub + flood->fan.width - flood->started;
}

/* Lets the tasks finish, and destroys the graph. */
static inline void flood_end(struct flood *flood, struct actor *caller)
{
    for (int i = 0; i < flood->holds; i++)
        CHECK(sem_post(&flood->gate) == 0, "the test cannot post a semaphore");
    actor_join(caller);
    free(flood->has_started);
    graph_destroy(flood->graph);
}

#endif
