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

TEST(line_and_ring, 5, "lines and rings are right at any size")
{
    expect_seeded(LINE);
    expect_seeded(RING);
}

TEST(mesh_and_torus, 7, "meshes and tori are right at any size")
{
    expect_seeded(MESH);
    expect_seeded(TORUS);
}

TEST(binary_tree, 4, "trees are right at any size")
{
    expect_seeded(TREE);
}

TEST(hypercube, 4, "hypercubes are right at any size")
{
    expect_seeded(HYPERCUBE);
}

TEST(connected_cycles, 5, "cube-connected cycles are right at any size")
{
    expect_seeded(CCC);
}
