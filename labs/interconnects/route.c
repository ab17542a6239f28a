/* Task 3. XY and E-cube routing. */
#include "route.h"

int next_hop(struct network network, int at, int to)
{
    /* TODO(task 3): take one step. The next node will call this again. */
    (void)network, (void)at, (void)to;
    return -1;
}
