/* Task 1 on seeded nodes of networks of any size. */
#include "defined.h"

TASK(1);
CHECKER(plain);

static void expect_seeded(enum topology topology)
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 2000; trial++) {
        const struct network network = any_network(&numbers, topology);
        const int node = any_node(&numbers, network);
        const struct list expected = defined_neighbours(network, node);
        trying_links(network);
        expect_list(network, node, &expected);
    }
}

TEST(seeded_lines, 5, "lines and rings are right at any size")
{
    expect_seeded(LINE);
    expect_seeded(RING);
}

TEST(seeded_squares, 7, "meshes and tori are right at any size")
{
    expect_seeded(MESH);
    expect_seeded(TORUS);
}

TEST(seeded_trees, 4, "trees are right at any size")
{
    expect_seeded(TREE);
}

TEST(seeded_cubes, 9, "hypercubes and cube-connected cycles are right at any size")
{
    expect_seeded(HYPERCUBE);
    expect_seeded(CCC);
}
