/* Task 4: the pool, on graphs without edges. */
#include "pools.h"

TASK(4);
CHECKER(memory);

enum {
    LARGE_POOL = 70,
    POOLS = 70,
    RUNS = 300,
    FAILING_TASKS = 4
};

TEST(pool_lifetime, 5, "a new pool's workers sleep, and end when it is destroyed")
{
    schedules_set_count(150);
    for (int workers = 1; workers <= 3; workers++) {
        struct pool *pool = new_pool(workers);
        check_trying("leaving a pool of %d with nothing to do", workers);
        actors_settle_asleep();
        end_pool(pool);
    }
    end_pool(new_pool(2));

    /* No order of events matters to these, so a few schedules will do. */
    if (check_seed() % 50 == 1) {
        struct generator numbers = {check_seed()};
        end_pool(new_pool(LARGE_POOL));
        end_pool(new_pool(generator_between(&numbers, 4, 30)));
    }
}

static void expect_many_runs(void)
{
    struct pool *pool = new_pool(2);
    struct graph *graph = new_graph(2);
    for (int run = 1; run <= RUNS; run++) {
        struct job *job = pool_job(pool, 2, graph);
        check_trying("running one graph of 2 tasks again and again, in run %d", run);
        run_job(job);
        free(job);
    }
    graph_destroy(graph);
    end_pool(pool);
}

TEST(pool_results, 8, "every task runs once, and pool_run returns when the last has finished")
{
    static const int cases[][3] = {{1, 1, 2}, {2, 2, 1}, {2, 0, 3}, {3, 1, 4}, {3, 5, 0}};
    enum {
        CASES = sizeof cases / sizeof *cases,
        SCHEDULES_EACH = 160
    };
    schedules_set_count(CASES * SCHEDULES_EACH);
    const int *sizes = cases[check_seed() / SCHEDULES_EACH % CASES];
    run_pair(sizes[0], new_graph(sizes[1]), new_graph(sizes[2]));

    if (check_seed() % 50 == 0) {
        struct generator numbers = {check_seed()};
        const int workers = generator_between(&numbers, 1, 6);
        struct graph *first = new_graph(generator_between(&numbers, 1, 30));
        run_pair(workers, first, new_graph(generator_between(&numbers, 1, 6)));
    }
    if (schedules_number() == 100)
        expect_many_runs();
}

TEST(pool_greedy, 7, "no worker is idle while a task waits")
{
    schedules_set_count(102);
    if (schedules_number() == 101) {
        expect_greedy_crowd(false);
        return;
    }
    if (schedules_number() == 102) {
        expect_greedy_with_many(without_edges(MIDDLING_COUNT), MODEL_WORKERS);
        return;
    }
    const int workers = 3 + (int)(check_seed() / 50 % 2) * 6;
    struct pool *pool = new_pool(workers);
    schedules_forbid("pthread_create",
                     "Only pool_create starts threads, and every run uses those.");
    step_through(pool, workers, new_graph(workers + 3));
    step_through(pool, workers, new_graph(2));
    if (check_seed() % 20 == 0) {
        struct generator numbers = {check_seed()};
        step_through(pool, workers, new_graph(generator_between(&numbers, 3, MAX_GATES)));
    }
    end_pool(pool);
}

static void expect_many_pools(void)
{
    struct pool *pools[POOLS];
    for (int i = 0; i < POOLS; i++)
        pools[i] = new_pool(1);
    for (int i = 0; i < POOLS; i++) {
        struct job *job = pool_job(pools[i], 1, new_graph(1));
        check_trying("using and destroying each of %d pools", POOLS);
        run_job(job);
        free_job(job);
        pool_destroy(pools[i]);
    }
    check_tidy("pool_destroy");
}

TEST(two_pools, 4, "two pools do not interfere")
{
    schedules_set_count(50);
    struct pool *held = new_pool(2);
    struct pool *other = new_pool(1);
    struct job *slow = pool_job(held, 2, new_graph(3));
    gate_tasks(slow, 3);
    struct actor *caller = actor_start("caller", run_job, slow);
    actors_settle();

    struct job *quick = pool_job(other, 1, new_graph(2));
    check_trying("using and destroying one pool while the tasks of another are held up");
    run_job(quick);
    pool_destroy(other);
    for (int task = 0; task < slow->gated; task++)
        release_task(slow, task);
    actor_join(caller);
    end_pool(held);
    free_job(slow);
    free_job(quick);
    if (schedules_number() == LARGE_SCHEDULE)
        expect_many_pools();
}

TEST(pool_balance, 5, "uneven tasks are spread over the workers, wherever the costly ones lie")
{
    enum {
        COUNT = 203,
        COSTLY = 50
    };
    schedules_set_count(1);
    for (int first = 0; first + COSTLY <= COUNT; first += (COUNT - COSTLY) / 2) {
        long costs[COUNT];
        struct planted known = {new_graph(COUNT), make_uneven(costs, COUNT, first, first + COSTLY),
                                0};
        for (int task = 0; task < COUNT; task++)
            if (costs[task] > known.critical_path)
                known.critical_path = costs[task];
        expect_speedup(known, costs);
    }
}

static void count_task(void *calls, int task)
{
    CHECK(task >= 0 && task < FAILING_TASKS, "A task was run that is not one of the %d.",
          FAILING_TASKS);
    ((int *)calls)[task]++;
}

/* The order of the tasks is for task 5 to judge. Returns what pool_run does. */
static bool run_all_or_nothing(struct pool *pool, const struct graph *graph)
{
    int calls[FAILING_TASKS] = {0};
    const bool ran = pool_run(pool, graph, count_task, calls);
    actors_settle();
    for (int task = 0; task < FAILING_TASKS; task++)
        CHECK(calls[task] == ran, "pool_run returned %s, and task %d was run %d time%s",
              ran ? "true" : "false", task, calls[task], plural(calls[task]));
    return ran;
}

TEST(pool_failed_calls, 1, "a pool that is refused memory or a thread says so, and leaks nothing")
{
    schedules_set_count(20);
    struct graph *graph = drawn_graph(FAILING_TASKS, "2>0 2>3 0>1 3>1");
    while (failures_next()) {
        check_trying("creating a pool of 3, and running %s on it", graph_words(graph));
        struct pool *pool = pool_create(3);
        CHECK(schedules_unjoined() == (pool ? 3 : 0),
              "pool_create returned %s, and left %d thread%s not joined",
              pool ? "a pool of 3" : "NULL", schedules_unjoined(), plural(schedules_unjoined()));
        const bool ran = pool && run_all_or_nothing(pool, graph);
        const bool failed = failures_stop();
        CHECK(ran || failed, "%s, although no call had failed",
              pool ? "pool_run returned false" : "pool_create returned NULL");
        if (!pool)
            continue;
        check_trying("running the graph on that pool again");
        CHECK(run_all_or_nothing(pool, graph), "pool_run returned false, although no call failed");
        end_pool(pool);
    }
    graph_destroy(graph);
}
