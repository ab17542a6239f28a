/* Task 1. Which nodes are linked. */
#include "neighbours.h"

int neighbours(struct network network, int node, int found[MOST_NEIGHBOURS])
{
    /* TODO(task 1): switch on network.topology. Start with LINE and RING: three of the other five
     * have those inside them. */
    (void)network, (void)node, (void)found;
    return 0;
}
