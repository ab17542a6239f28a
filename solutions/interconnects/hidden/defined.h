/* The topologies and routes, straight from their definitions, and seeded networks to try them on.
 */
#ifndef DEFINED_H
#define DEFINED_H

#include "generator.h"
#include "tests/links.h"

static inline int below(struct generator *numbers, int limit)
{
    return (int)generator_below(numbers, limit);
}

/* Small sizes come as often as large ones. */
static inline struct network any_network(struct generator *numbers, enum topology topology)
{
    const int least = least_size(topology);
    int most = topology == CCC ? 25 : 30;
    if (topology <= TORUS)
        most = 2 << below(numbers, topology <= RING ? 30 : 15);
    return (struct network){topology, least + below(numbers, most - least + 1)};
}

/* Often the first or last, where the edges are. */
static inline int any_place(struct generator *numbers, int count)
{
    const int kind = below(numbers, 4);
    return kind == 0 ? 0 : kind == 1 ? count - 1 : below(numbers, count);
}

static inline int any_node(struct generator *numbers, struct network network)
{
    if (network.topology != MESH && network.topology != TORUS)
        return any_place(numbers, node_count(network));
    const int y = any_place(numbers, network.size);
    return y * network.size + any_place(numbers, network.size);
}

static inline void offer(struct list *list, struct network network, int node, int other)
{
    if (other != node && other >= 0 && other < node_count(network) &&
        !holds(list->nodes, list->count, other))
        list->nodes[list->count++] = other;
}

static inline struct list defined_neighbours(struct network network, int node)
{
    const enum topology topology = network.topology;
    const int size = network.size;
    const int high = node / size;
    const int low = node % size;
    struct list list = {0};
    if (topology == HYPERCUBE) {
        for (int bit = 0; bit < size; bit++)
            offer(&list, network, node, node ^ (1 << bit));
        return list;
    }
    if (topology == TREE) {
        offer(&list, network, node, (node + 1) / 2 - 1);
        offer(&list, network, node, 2 * node + 1);
        offer(&list, network, node, 2 * node + 2);
        return list;
    }
    if (topology == CCC)
        offer(&list, network, node, (high ^ (1 << low)) * size + low);
    const bool wraps = topology != LINE && topology != MESH;
    for (long step = -1; step <= 1; step += 2) {
        const int x = (int)((low + step + size) % size);
        const int y = (int)((high + step + size) % size);
        if (wraps || x == low + step)
            offer(&list, network, node, high * size + x);
        if (topology == TORUS || (topology == MESH && y == high + step))
            offer(&list, network, node, y * size + low);
    }
    return list;
}

static inline int defined_hop(struct network network, int at, int to)
{
    const int size = network.size;
    if (network.topology == HYPERCUBE)
        return at ^ (1 << (31 - __builtin_clz(at ^ to)));
    const int stride = at % size != to % size ? 1 : size;
    const int place = at / stride % size;
    int way = to / stride % size - place;
    if (network.topology == TORUS && (2 * way > size || 2 * way <= -size))
        way = -way;
    return at + ((place + (way > 0 ? 1 : size - 1)) % size - place) * stride;
}

#endif
