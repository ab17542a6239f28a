/* The links of the networks in network.h. */
#ifndef NEIGHBOURS_H
#define NEIGHBOURS_H

#include "network.h"

enum {
    MOST_NEIGHBOURS = 30
};

/* Writes the nodes that are linked to `node` into found, each once, in any order, and returns how
 * many there are. The network can be far too large for a loop over its nodes. */
int neighbours(struct network network, int node, int found[MOST_NEIGHBOURS]);

#endif
