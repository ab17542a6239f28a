/* Task 2 at seeded sizes. The test cuts has no twin: it tries every size that can be searched. */
#include "defined.h"
#include "tests/measures.h"

TASK(2);
CHECKER(plain);

/* For sizes from 4. */
static struct metrics formulas(struct network network)
{
    const int k = network.size;
    switch (network.topology) {
    case LINE:
        return (struct metrics){2, k - 1, 1, 1};
    case RING:
        return (struct metrics){2, k / 2, 2, 2};
    case MESH:
        return (struct metrics){4, 2 * k - 2, k % 2 ? k + 1 : k, 2};
    case TORUS:
        return (struct metrics){4, k - k % 2, k % 2 ? 2 * k + 2 : 2 * k, 4};
    case TREE:
        return (struct metrics){3, 2 * k - 2, 1, 1};
    case HYPERCUBE:
        return (struct metrics){k, k, node_count(network) / 2, k};
    default:
        return (struct metrics){3, (5 * k - 4) / 2, node_count(network) / (2 * k), 3};
    }
}

/* A little beyond the shipped sizes, where a search still works. CCC is left to large_metrics,
 * since its small sizes do not show its formula. */
static void for_seeded_networks(void (*expect)(struct network))
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 10; trial++) {
        expect((struct network){trial % 2 ? LINE : RING, 82 + below(&numbers, 300)});
        expect((struct network){trial % 2 ? MESH : TORUS, 10 + below(&numbers, 10)});
        expect((struct network){trial % 2 ? TREE : HYPERCUBE, 7 + below(&numbers, 2)});
    }
}

static void expect_formula_degree(struct network network)
{
    expect_metric("degree", claimed(network).degree, formulas(network).degree);
}

static void expect_formula_diameter(struct network network)
{
    expect_metric("diameter", claimed(network).diameter, formulas(network).diameter);
}

TEST(degrees, 4, "the degree is right at further small sizes")
{
    for_small_networks(MAX_SEARCHED, expect_degree);
    for_seeded_networks(expect_formula_degree);
}

TEST(diameters, 5, "the diameter is right at further small sizes")
{
    for_small_networks(81, expect_diameter);
    for_seeded_networks(expect_formula_diameter);
}

TEST(large_metrics, 4, "all four are right at any larger size")
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 2000; trial++) {
        const struct network network = any_network(&numbers, trial % (CCC + 1));
        if (network.size >= 4)
            expect_metrics(network, formulas(network));
    }
}
