/* Task 4 under Helgrind. Two tasks end one after the other, and take turns by means that Helgrind
 * cannot see, so that only the pool's own locking orders what their workers do next. */
#include "checkers/threads/actors.h"
#include "graphs.h"
#include "pool.h"

#include <semaphore.h>

TASK(4);
CHECKER(helgrind);

enum {
    TASKS = 2
};

struct held_run {
    struct pool *pool;
    struct graph *graph;
    sem_t gates[TASKS];
};

static void wait_at_gate(void *context, int task)
{
    struct held_run *run = context;
    CHECK(task >= 0 && task < TASKS, "a task was run that is not one of the %d", TASKS);
    CHECK(sem_wait(&run->gates[task]) == 0, "the test cannot wait for a semaphore");
}

static void call_pool(void *argument)
{
    struct held_run *run = argument;
    CHECK(pool_run(run->pool, run->graph, wait_at_gate, run), "pool_run returned false");
}

SCENARIO(workers_race, "two workers finish their tasks without a data race")
{
    check_trying("running %d tasks on a pool of %d", TASKS, TASKS);
    struct held_run run = {.pool = pool_create(TASKS), .graph = new_graph(TASKS)};
    CHECK(run.pool, "pool_create returned NULL");
    for (int task = 0; task < TASKS; task++)
        CHECK(sem_init(&run.gates[task], 0, 0) == 0, "the test cannot make a semaphore");
    actors_settle();
    struct actor *caller = actor_start("caller", call_pool, &run);
    for (int task = 0; task < TASKS; task++) {
        actors_settle();
        CHECK(sem_post(&run.gates[task]) == 0, "the test cannot post a semaphore");
    }
    actor_join(caller);
    actors_settle();
    pool_destroy(run.pool);
    graph_destroy(run.graph);
}
