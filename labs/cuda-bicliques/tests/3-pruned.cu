/* Task 3: pruning. */
#include "searches.h"

TASK(3);
CHECKER(cuda);

static const struct rung pruned = {"search_pruned", stack_bytes, search_pruned, false};

TEST(pruned_any_graph, 6, "search_pruned still finds every maximal biclique")
{
    expect_random_graphs(pruned);
    expect_adds(pruned);
    expect_deep(pruned, 18);
}

/* The right vertices, in order:
 *
 *     decoys    are no witnesses, but each try of a child must look at them
 *     `early`   copies of the last vertex of the chain
 *     a chain   starts with the root. Each vertex has one neighbour fewer than the one before.
 *     `late`    more copies. Every node of the chain can prune them all. */
static struct problem chain_with_copies(int decoys, int chain, int early, int late)
{
    const int left = 8;
    const int root = decoys + early;
    const auto joins = [&](int u, int v) {
        if (v < decoys)
            return u == 0 || u == left - 1;
        return u < left - (v >= root && v < root + chain ? v - root : chain - 1);
    };
    return {late ? "a graph with many candidates to prune" : "a graph with little to prune",
            edges_where(left, root + chain + late, joins), 1, root, root + 1};
}

TEST(pruned_skips, 14, "candidates that can be pruned are not tried, at any depth")
{
    struct generator numbers = {check_seed()};
    const int decoys = generator_between(&numbers, 36, 40);
    const int copies = generator_between(&numbers, 18, 22);
    const int chain = 4;
    const struct outcome without =
        expect_search(pruned, chain_with_copies(decoys, chain, copies, 0));
    const long steps_without = kernels_counts().steps;
    expect_no_waste(steps_without, without);

    const struct outcome with = expect_search(pruned, chain_with_copies(decoys, chain, 0, copies));
    CHECK(with.got.nodes >= with.got.count && with.got.nodes < (unsigned)copies,
          "The result is right, but the tally says that it tried %llu nodes. The serial search\n"
          "tries %llu, and pruning at every depth leaves %d.",
          with.got.nodes, with.serial.tally.nodes, chain);
    const double cost = (double)kernels_counts().steps / (double)steps_without;
    CHECK(cost <= MAX_PRUNED_COST,
          "The result is right, but %d candidates that can be pruned make it take %.1f times as\n"
          "many steps. The target is %ld. Skip them before looking for a witness.",
          copies, cost, MAX_PRUNED_COST);
}
