/* Dimension-order routing: a message finishes with one dimension before it starts on the next. */
#ifndef ROUTE_H
#define ROUTE_H

#include "network.h"

/* The neighbour to which node `at` passes a message for node `to`, which is another node. The
 * network may have any size, and is one of these:
 *
 *   MESH       XY routing: along the row to the right column, then along that column.
 *   TORUS      The same, but the shorter way round each ring. If both ways are as short, the way
 *              in which x or y rises, wrapping from size - 1 to 0.
 *   HYPERCUBE  E-cube routing: across the highest bit in which `at` and `to` differ. */
int next_hop(struct network network, int at, int to);

#endif
