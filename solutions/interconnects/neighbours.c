/* Task 1. Which nodes are linked. */
#include "neighbours.h"

#include <stdbool.h>

/* The neighbours of a node at `place` in a line or ring of `length` nodes, numbered `stride` apart.
 * In a ring of one or two, wrapping round would reach nothing new. */
static int along(int node, int place, int length, int stride, bool ring, int *found)
{
    const bool wraps = ring && length > 2;
    const int end_to_end = (length - 1) * stride;
    int count = 0;
    if (place > 0)
        found[count++] = node - stride;
    else if (wraps)
        found[count++] = node + end_to_end;
    if (place < length - 1)
        found[count++] = node + stride;
    else if (wraps)
        found[count++] = node - end_to_end;
    return count;
}

static int in_square(int side, int node, bool rings, int *found)
{
    const int in_row = along(node, node % side, side, 1, rings, found);
    return in_row + along(node, node / side, side, side, rings, found + in_row);
}

static int in_tree(int nodes, int node, int *found)
{
    int count = 0;
    if (node > 0)
        found[count++] = (node - 1) / 2;
    if (node < nodes / 2) {
        found[count++] = 2 * node + 1;
        found[count++] = 2 * node + 2;
    }
    return count;
}

static int in_hypercube(int dimensions, int node, int *found)
{
    for (int bit = 0; bit < dimensions; bit++)
        found[bit] = node ^ (1 << bit);
    return dimensions;
}

static int in_cycles(int dimensions, int node, int *found)
{
    const int corner = node / dimensions;
    const int place = node % dimensions;
    found[0] = (corner ^ (1 << place)) * dimensions + place;
    return 1 + along(node, place, dimensions, 1, true, found + 1);
}

int neighbours(struct network network, int node, int found[MOST_NEIGHBOURS])
{
    switch (network.topology) {
    case LINE:
    case RING:
        return along(node, node, network.size, 1, network.topology == RING, found);
    case MESH:
    case TORUS:
        return in_square(network.size, node, network.topology == TORUS, found);
    case TREE:
        return in_tree(node_count(network), node, found);
    case HYPERCUBE:
        return in_hypercube(network.size, node, found);
    case CCC:
        return in_cycles(network.size, node, found);
    }
    return 0;
}
