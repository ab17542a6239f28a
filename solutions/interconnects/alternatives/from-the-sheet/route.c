/* Task 3. XY and E-cube routing. */
#include "route.h"

static int step(struct network network, int at, int to)
{
    const int k = network.size;
    if (network.topology == MESH)
        return at < to ? at + 1 : at - 1;
    const int rising = (to - at + k) % k;
    return (rising <= k - rising ? at + 1 : at + k - 1) % k;
}

int next_hop(struct network network, int at, int to)
{
    const int k = network.size;
    if (network.topology == HYPERCUBE) {
        int bit = k - 1;
        while (!((at ^ to) >> bit))
            bit--;
        return at ^ (1 << bit);
    }
    if (at % k != to % k)
        return at / k * k + step(network, at % k, to % k);
    return step(network, at / k, to / k) * k + at % k;
}
