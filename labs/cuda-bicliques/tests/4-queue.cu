/* Task 4: persistent workers. The warps of a block run side by side, on the checker's clock. */
#include "searches.h"

TASK(4);
CHECKER(cuda);

static const struct rung queue = {"search_queue", queue_bytes, search_queue, false};

TEST(queue_any_graph, 6, "search_queue does each task once, on whichever blocks get to run")
{
    kernels_interleave_warps();
    expect_few_bytes_for_any_shape(queue);
    expect_random_graphs(queue);
    expect_adds(queue);

    struct generator numbers = {check_seed()};
    kernels_sample_blocks(1);
    expect_search(queue, {"a graph for which only the first and last blocks run",
                          random_edges(&numbers, 14, 12, 15), 3 * WORKERS_IN_BLOCK});
}

TEST(queue_overflow, 5, "it is right when there are more children than the queue can hold")
{
    kernels_interleave_warps();
    const int n = HEAVY_CANDIDATES + 4 + (int)(check_seed() % 3);
    const auto joins = [&](int u, int v) { return u == v || u == n + v % 2 || u == n + 2; };
    const char *what = "a graph in which each root has all later vertices as candidates";
    expect_search(queue, {what, edges_where(n + 3, n, joins), 1, 0, 8});
    /* A worker that is alone need not give at all. */
    expect_search(queue, {what, edges_where(n + 3, n, joins), 2, 0, 2});
}

/* Roots 0 and 2 have one neighbour each. Root 1 has all the others, and each later vertex has three
 * of those. Every left vertex is used equally often, so that no one child is heavy. */
static struct edge_list one_heavy_root(void)
{
    struct generator numbers = {check_seed()};
    const int n = HEAVY_CANDIDATES + 8;
    struct edge_list list =
        edges_where(n + 2, 3, [&](int u, int v) { return v == (u < n ? 1 : 2 * (u - n)); });
    list.counts[RIGHT] += n;
    std::vector<int> order(n);
    for (int round = 0; round < 3; round++) {
        generator_permutation(&numbers, order.data(), n);
        for (int left = 0; left < n; left++)
            list.add(left, 3 + order[left]);
    }
    return list;
}

TEST(queue_balanced, 14, "eight workers share the work below one heavy root")
{
    kernels_interleave_warps();
    struct problem problem = {"a graph with one heavy root", one_heavy_root(), 1, 0, 3};
    const struct outcome outcome = expect_search(queue, problem);
    const long alone = kernels_launches().ticks;
    expect_no_waste(alone, outcome);

    problem.workers = WORKERS_IN_BLOCK;
    expect_search(queue, problem);
    const long together = kernels_launches().ticks;
    CHECK(
        100 * together <= MAX_SHARE_PERCENT * alone,
        "The result is right, but the busiest of %d workers takes %ld ticks. That is %ld%% of the\n"
        "%ld that one worker takes alone, and the target is %ld%%. Are the root's children given\n"
        "away? Are the other workers still there to take them?",
        WORKERS_IN_BLOCK, together, 100 * together / alone, alone, MAX_SHARE_PERCENT);
}
