/* Task 1. Which nodes are linked: candidates are offered, and repeats are dropped. */
#include "neighbours.h"

#include <stdbool.h>

static int offer(int *found, int count, int node, int other)
{
    if (other == node)
        return count;
    for (int i = 0; i < count; i++)
        if (found[i] == other)
            return count;
    found[count] = other;
    return count + 1;
}

/* The node is at `place` in a line or ring of `size` nodes, whose numbers are `stride` apart. */
static int along(int *found, int count, int node, int place, int size, int stride, bool wraps)
{
    if (wraps || place > 0)
        count = offer(found, count, node, node + ((place + size - 1) % size - place) * stride);
    if (wraps || place < size - 1)
        count = offer(found, count, node, node + ((place + 1) % size - place) * stride);
    return count;
}

int neighbours(struct network network, int node, int found[MOST_NEIGHBOURS])
{
    const int k = network.size;
    int count = 0;
    switch (network.topology) {
    case LINE:
    case RING:
        return along(found, 0, node, node, k, 1, network.topology == RING);
    case MESH:
    case TORUS:
        count = along(found, 0, node, node % k, k, 1, network.topology == TORUS);
        return along(found, count, node, node / k, k, k, network.topology == TORUS);
    case TREE:
        if (node > 0)
            found[count++] = (node - 1) / 2;
        if (2 * node + 1 < node_count(network)) {
            found[count++] = 2 * node + 1;
            found[count++] = 2 * node + 2;
        }
        return count;
    case HYPERCUBE:
        for (int bit = 0; bit < k; bit++)
            found[bit] = node ^ (1 << bit);
        return k;
    case CCC:
        count = along(found, 0, node, node % k, k, 1, true);
        return offer(found, count, node, ((node / k) ^ (1 << (node % k))) * k + node % k);
    }
    return 0;
}
