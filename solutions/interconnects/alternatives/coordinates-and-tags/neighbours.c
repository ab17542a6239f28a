/* Task 1. Offers every candidate, and lets one function refuse those that are no neighbours. */
#include "neighbours.h"

#include <stdbool.h>

struct offers {
    int node;
    int count;
    int *found;
};

static void offer(struct offers *offers, bool exists, int other)
{
    for (int i = 0; i < offers->count; i++)
        exists = exists && offers->found[i] != other;
    if (exists && other != offers->node)
        offers->found[offers->count++] = other;
}

int neighbours(struct network network, int node, int found[MOST_NEIGHBOURS])
{
    struct offers offers = {node, 0, found};
    const int size = network.size;
    const int x = node % size;
    const int y = node / size;
    const bool wraps = network.topology != LINE && network.topology != MESH;
    if (network.topology == TREE) {
        for (int child = 2 * node + 2; child > 2 * node; child--)
            offer(&offers, child < node_count(network), child);
        offer(&offers, true, (node - 1) / 2);
    } else if (network.topology == HYPERCUBE) {
        for (int bit = node_count(network) / 2; bit > 0; bit /= 2)
            offer(&offers, true, node & bit ? node - bit : node + bit);
    } else {
        offer(&offers, wraps || x < size - 1, y * size + (x + 1) % size);
        offer(&offers, wraps || x > 0, y * size + (x ? x : size) - 1);
    }
    if (network.topology == MESH || network.topology == TORUS) {
        offer(&offers, wraps || y < size - 1, (y + 1) % size * size + x);
        offer(&offers, wraps || y > 0, (y + size - 1) % size * size + x);
    }
    if (network.topology == CCC)
        offer(&offers, true, (y ^ (1 << x)) * size + x);
    return offers.count;
}
