/* Larger graphs on a real GPU, where thousands of workers run at once. */
#include "searches.h"

TASK(4);
CHECKER(gpu);

static void expect_large_searches(const struct rung &rung)
{
    struct generator numbers = {check_seed()};
    expect_known_graphs(rung);
    expect_random_graphs(rung);
    expect_deep(rung, 130);
    expect_wide(rung);
    for (const int workers : {13, 4000, MAX_WORKERS})
        expect_search(rung,
                      {"a skewed graph", skewed_edges(600, 300, 3000, 2, check_seed()), workers});
    expect_search(rung, {"a dense graph", random_edges(&numbers, 70, 13, 70), 500});
    expect_search(rung, {"a dense graph", random_edges(&numbers, 7, 1100, 50), 500});

    const int last = MAX_VERTICES - 1;
    struct edge_list corner = random_edges(&numbers, 4, 3, 70);
    for (const int side : {LEFT, RIGHT}) {
        corner.counts[side] = MAX_VERTICES;
        for (int &end : corner.ends[side])
            end = last - end;
    }
    expect_search(rung, {"the last vertices of a huge graph", corner, 3, last - 2});
}

TEST(on_a_gpu, 0, "tasks 2 to 4 are right on a real GPU")
{
    expect_large_searches({"search_stack", stack_bytes, search_stack, false});
    expect_large_searches({"search_pruned", stack_bytes, search_pruned, false});
    expect_large_searches({"search_queue", queue_bytes, search_queue, false});
}

TEST(tuned_on_a_gpu, 0, "search_tuned, the stretch, is right there too")
{
    expect_large_searches({"search_tuned", tuned_bytes, search_tuned, true});
}
