/* Task 4. The load on each link, and the worst traffic, made by swaps from the identity. */
#include "load.h"

int64_t count_loads(struct router router, const struct message *messages, int count, int64_t *load)
{
    int64_t most = 0;
    for (int i = 0; i < router.nodes * router.nodes; i++)
        load[i] = 0;
    for (int i = 0; i < count; i++) {
        for (int at = messages[i].from; at != messages[i].to;) {
            const int next = router.hop(router.network, at, messages[i].to);
            int64_t *link = &load[at * router.nodes + next];
            *link += messages[i].bytes;
            if (*link > most)
                most = *link;
            at = next;
        }
    }
    return most;
}

static void pair_up(int *destination, int a, int b)
{
    destination[a] = b;
    destination[b] = a;
}

void worst_traffic(struct network network, int *destination)
{
    const int k = network.size;
    for (int i = 0; i < node_count(network); i++)
        destination[i] = i;
    if (network.topology == MESH) {
        for (int x = 0; x < k - 1; x++)
            pair_up(destination, x, x * k + k - 1);
        return;
    }
    const int m = (k - 1) / 2;
    for (int i = 0; i < 1 << m; i++)
        pair_up(destination, i << (m + 1), (1 << m) | i);
}
