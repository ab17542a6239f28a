/* Task 3. XY and E-cube routing. */
#include "route.h"

#include <stdbool.h>

/* The next place in a line or ring of `length` nodes. */
static int step(int at, int to, int length, bool ring)
{
    if (!ring)
        return to > at ? at + 1 : at - 1;
    const int rising = (to - at + length) % length;
    return (2 * rising <= length ? at + 1 : at + length - 1) % length;
}

static int xy_hop(int side, int at, int to, bool rings)
{
    const int x = at % side;
    const int y = at / side;
    if (x != to % side)
        return y * side + step(x, to % side, side, rings);
    return step(y, to / side, side, rings) * side + x;
}

static int ecube_hop(int dimensions, int at, int to)
{
    int bit = 1 << (dimensions - 1);
    while (!((at ^ to) & bit))
        bit >>= 1;
    return at ^ bit;
}

int next_hop(struct network network, int at, int to)
{
    if (network.topology == HYPERCUBE)
        return ecube_hop(network.size, at, to);
    return xy_hop(network.size, at, to, network.topology == TORUS);
}
