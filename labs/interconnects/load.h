/* How much traffic each link must carry. A link's two directions are counted separately. */
#ifndef LOAD_H
#define LOAD_H

#include "network.h"

#include <stdint.h>

enum {
    MOST_ROUTED_NODES = 1024
};

/* Any network with fixed routes. */
struct router {
    int nodes; /* 1 to MOST_ROUTED_NODES, switches included. */
    /* Like next_hop, so `at` and `to` must differ. Pass it the network below. */
    int (*hop)(struct network network, int at, int to);
    struct network network;
};

struct message {
    int from;
    int to;        /* If this is `from`, the message uses no link. */
    int64_t bytes; /* 0 to 2^40. */
};

/* Follows each of `count` messages (0 to 2^20) along its route. For every a and b, sets
 * load[a * router.nodes + b] to the bytes that go from a straight to b, which is 0 for most.
 * Returns the greatest of these loads. */
int64_t count_loads(struct router router, const struct message *messages, int count, int64_t *load);

/* Finds traffic that next_hop handles as badly as can be. Each node i sends one message, to
 * destination[i], which may be itself, and each node receives one. Some link must then carry, in
 * one direction,
 *
 *   on a MESH of side k:              k - 1 messages;
 *   on a HYPERCUBE of d dimensions:   2^m messages, where m is (d - 1) / 2 rounded down.
 *
 * The network is one of those two, with at most MOST_ROUTED_NODES nodes. */
void worst_traffic(struct network network, int *destination);

#endif
