/* Task 4. Crowds just one link, and gives the other nodes whatever destinations are left. */
#include "load.h"

#include <stdbool.h>
#include <string.h>

int64_t count_loads(struct router router, const struct message *messages, int count, int64_t *load)
{
    const int links = router.nodes * router.nodes;
    memset(load, 0, links * sizeof *load);
    while (count-- > 0) {
        int at = messages[count].from;
        while (at != messages[count].to) {
            const int row = at * router.nodes;
            at = router.hop(router.network, at, messages[count].to);
            load[row + at] += messages[count].bytes;
        }
    }
    int busiest = 0;
    for (int link = 1; link < links; link++)
        if (load[link] > load[busiest])
            busiest = link;
    return load[busiest];
}

void worst_traffic(struct network network, int *destination)
{
    const int nodes = node_count(network);
    const int size = network.size;
    const int bit = (size - 1) / 2;
    bool taken[MOST_ROUTED_NODES] = {false};
    for (int node = 0; node < nodes; node++)
        destination[node] = -1;
    for (int i = 0; i < (network.topology == MESH ? size - 1 : 1 << bit); i++) {
        const int from = network.topology == MESH ? i : i << (bit + 1);
        destination[from] = network.topology == MESH ? i * size + size - 1 : (1 << bit) + i;
        taken[destination[from]] = true;
    }
    for (int node = 0, spare = 0; node < nodes; node++) {
        if (destination[node] >= 0)
            continue;
        while (taken[spare])
            spare++;
        destination[node] = spare++;
    }
}
