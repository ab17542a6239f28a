/* Task 2 against a search at small sizes, and against formulas at seeded larger ones. */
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

TEST(searched_distances, 6, "degree and diameter are right at small sizes")
{
    for_small_networks(81, expect_degree);
    for_small_networks(81, expect_diameter);
}

TEST(searched_cuts, 6, "bisection width and connectivity are right at small sizes")
{
    for_small_networks(25, expect_cuts);
}

TEST(seeded_metrics, 8, "all four are right at any larger size")
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 2000; trial++) {
        const struct network network = any_network(&numbers, trial % (CCC + 1));
        if (network.size >= 4)
            expect_metrics(network, formulas(network));
    }
}
