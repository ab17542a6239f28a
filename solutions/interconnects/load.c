/* Task 4. The load on each link, and the traffic that makes it worst. */
#include "load.h"

int64_t count_loads(struct router router, const struct message *messages, int count, int64_t *load)
{
    for (int link = 0; link < router.nodes * router.nodes; link++)
        load[link] = 0;

    int64_t greatest = 0;
    for (int i = 0; i < count; i++) {
        const struct message message = messages[i];
        for (int at = message.from; at != message.to;) {
            const int next = router.hop(router.network, at, message.to);
            const int link = at * router.nodes + next;
            load[link] += message.bytes;
            if (load[link] > greatest)
                greatest = load[link];
            at = next;
        }
    }
    return greatest;
}

/* All of row y heads for column y, so the first row's messages all enter its first node. */
static int transposed(int side, int node)
{
    return node % side * side + node / side;
}

/* Once its high bits are flipped, a message is at (low, middle, low) whatever its source's high
 * bits were. Flipping the middle then sends all that have met there over the same link. */
static int ends_swapped(int dimensions, int node)
{
    const int width = (dimensions - 1) / 2;
    const int shift = dimensions - width;
    const int low_bits = (1 << width) - 1;
    const int middle_bits = (1 << shift) - 1 - low_bits;
    return (node & low_bits) << shift | (~node & middle_bits) | node >> shift;
}

void worst_traffic(struct network network, int *destination)
{
    for (int node = 0; node < node_count(network); node++)
        destination[node] = network.topology == MESH ? transposed(network.size, node)
                                                     : ends_swapped(network.size, node);
}
