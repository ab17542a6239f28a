/* The promises of route.h, as properties of a hop. Together they allow only one. */
#ifndef HOPS_H
#define HOPS_H

#include "graphs.h"

/* On a shortest path, in a mesh, torus or hypercube. */
static inline int links_between(struct network network, int a, int b)
{
    const int size = network.size;
    if (network.topology == HYPERCUBE)
        return __builtin_popcount((unsigned)(a ^ b));
    const int across = abs(a % size - b % size), down = abs(a / size - b / size);
    if (network.topology == MESH)
        return across + down;
    return (2 * across < size ? across : size - across) + (2 * down < size ? down : size - down);
}

/* What is wrong with the order or direction of a hop on a shortest route, or NULL. */
static inline const char *order_fault(struct network network, int at, int next, int to)
{
    const int size = network.size;
    if (network.topology == HYPERCUBE)
        return (next ^ to) > (at ^ next)
                   ? "leaves a higher bit for later. E-cube routing takes the highest bit first."
                   : NULL;
    const bool in_row = at / size == next / size;
    if (!in_row && at % size != to % size)
        return "changes y while x is still wrong. XY routing finishes X before Y.";
    const int stride = in_row ? 1 : size;
    const int place = at / stride % size;
    const bool tie = 2 * abs(to / stride % size - place) == size;
    if (network.topology == TORUS && tie && next / stride % size != (place + 1) % size)
        return "breaks a tie the wrong way. When both ways round are as short, x or y must rise.";
    return NULL;
}

/* What is wrong with a hop from `at` to `next`, on the way to `to`, or NULL. */
static inline const char *hop_fault(struct network network, int at, int next, int to)
{
    if (next < 0 || next >= node_count(network) || links_between(network, at, next) != 1)
        return "follows no link.";
    if (links_between(network, next, to) < links_between(network, at, to))
        return order_fault(network, at, next, to);
    return network.topology == TORUS
               ? "comes no closer. Is it shorter the other way round the ring?"
               : "comes no closer.";
}

#endif
