/* Task 1. Small networks node by node, and some nodes of very large ones. */
#include "links.h"

TASK(1);
CHECKER(plain);

TEST(line_and_ring, 5, "a line has two ends, and a ring wraps around")
{
    expect_topology(LINE);
    expect_topology(RING);
}

TEST(mesh_and_torus, 7, "rows and columns are lines in a mesh, and rings in a torus")
{
    expect_topology(MESH);
    expect_topology(TORUS);
}

TEST(binary_tree, 4, "a node of a tree is linked to its parent and its children")
{
    expect_topology(TREE);
}

TEST(hypercube, 4, "a node of a hypercube has a neighbour for each bit")
{
    expect_topology(HYPERCUBE);
}

TEST(connected_cycles, 5, "cube-connected cycles have a ring at each corner")
{
    expect_topology(CCC);
}
