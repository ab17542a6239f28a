/* Task 5: the pool, on graphs with edges. */
#include "pools.h"

TASK(5);
CHECKER(memory);

static const struct {
    int count;
    const char *edges;
} shapes[] = {
    {2, "1>0"}, {3, "0>2 1>2"}, {4, "3>0 3>1 3>2"}, {4, "2>0 2>3 0>1 3>1"}, {6, "0>1 1>2 3>4 4>5"}};

enum {
    SHAPES = sizeof shapes / sizeof *shapes
};

/* One of the shapes, or after those a seeded graph. */
static struct graph *shape(uint64_t number)
{
    struct generator numbers = {check_seed()};
    return number < SHAPES ? drawn_graph(shapes[number].count, shapes[number].edges)
                           : planted_graph(9, 3, &numbers).graph;
}

/* Whichever task the pool prefers, one of the two edges goes against it. */
static void expect_changed_graph(void)
{
    struct pool *pool = new_pool(1);
    struct graph *graph = new_graph(4);
    for (int run = 0; run < 3; run++) {
        struct job *job = pool_job(pool, 1, graph);
        check_trying("running one graph again, now as %s", graph_words(graph));
        run_job(job);
        free(job);
        join_tasks(graph, 0, 1);
        join_tasks(graph, 3, 2);
    }
    graph_destroy(graph);
    end_pool(pool);
}

TEST(graph_order, 10, "a task starts only when its inputs have finished, and sees what they wrote")
{
    enum {
        SCHEDULES_EACH = 120
    };
    schedules_set_count((SHAPES + 1) * SCHEDULES_EACH);
    const uint64_t number = check_seed() / SCHEDULES_EACH % (SHAPES + 1);
    run_pair(1 + (int)((check_seed() + 1) % 3), shape(number), shape((number + 1) % SHAPES));
    if (schedules_number() % SCHEDULES_EACH == 0)
        expect_changed_graph();
}

TEST(graph_greedy, 7, "a task starts as soon as it is ready and a worker is free")
{
    schedules_set_count(42);
    if (schedules_number() == 41) {
        expect_greedy_crowd(true);
        return;
    }
    if (schedules_number() == 42) {
        expect_greedy_with_many((struct fan){MIDDLING_COUNT + 2, true, MIDDLING_COUNT},
                                MODEL_WORKERS);
        expect_greedy_with_many((struct fan){LARGE_COUNT, false, LARGE_COUNT - 2}, 2);
        return;
    }
    struct pool *pool = new_pool(3);
    for (uint64_t number = 0; number <= SHAPES; number++)
        step_through(pool, 3, shape(number));
    end_pool(pool);
}

TEST(graph_speedup, 4, "a large graph runs as fast as its work and critical path promise")
{
    enum {
        COUNT = 301
    };
    schedules_set_count(1);
    struct generator numbers = {check_seed()};
    for (int spine = 8; spine <= 64; spine *= 8) {
        const struct planted known = planted_graph(COUNT, spine, &numbers);
        long costs[COUNT];
        for (int task = 0; task < COUNT; task++)
            costs[task] = known.graph->tasks[task].cost;
        expect_speedup(known, costs);
    }
}

TEST(graph_thrift, 4, "the pool's own work is linear in the size of the graph")
{
    schedules_set_count(1);
    struct generator numbers = {check_seed()};
    struct graph *graph = planted_graph(MAX_TASKS, MAX_TASKS / 4, &numbers).graph;
    const long size = graph->count + edge_count(graph);
    const long blocks = time_graph(graph, NULL, &(const char *){NULL}).all.work;
    CHECK(blocks <= POOL_MOST_BLOCKS * size,
          "All %d tasks were run, but the pool took %ld blocks for each task and edge.\n"
          "The most allowed is %d.\n"
          "Do you search the graph for a ready task?\n"
          "Only the successors of the one that just finished can have become ready.",
          MAX_TASKS, (blocks + size - 1) / size, POOL_MOST_BLOCKS);
}
