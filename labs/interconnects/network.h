/* Seven topologies, and how their nodes are numbered, from 0.
 *
 * A link joins two different nodes, and carries traffic both ways. Two nodes share at most one
 * link, even where a wrap-around would add a second. */
#ifndef NETWORK_H
#define NETWORK_H

enum topology {
    /* size nodes (2 to 2^30), each linked to the next. */
    LINE,
    /* A line whose ends are linked too. */
    RING,
    /* A square with a side of size nodes (2 to 2^15). Node y * size + x is in column x and row y.
     * Every row and every column is a line. */
    MESH,
    /* The same square, but every row and every column is a ring. */
    TORUS,
    /* A full binary tree of size levels (2 to 30), numbered level by level, from left to right.
     * The root is 0, its children are 1 and 2, and the children of 1 are 3 and 4. */
    TREE,
    /* size dimensions (1 to 30). Nodes are linked if their numbers differ in exactly one bit. */
    HYPERCUBE,
    /* Cube-connected cycles: a hypercube of size dimensions (1 to 25), with a ring of size nodes
     * in place of each corner. Node corner * size + i is at place i of its corner's ring. It is
     * also linked to place i of the corner whose number differs in bit i. Bit 0 is the lowest. */
    CCC
};

struct network {
    enum topology topology;
    int size;
};

static inline int node_count(struct network network)
{
    switch (network.topology) {
    case MESH:
    case TORUS:
        return network.size * network.size;
    case TREE:
        return (1 << network.size) - 1;
    case HYPERCUBE:
        return 1 << network.size;
    case CCC:
        return network.size << network.size;
    default:
        return network.size;
    }
}

#endif
