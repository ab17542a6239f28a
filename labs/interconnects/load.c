/* Task 4. The load on each link, and the traffic that makes it worst. */
#include "load.h"

int64_t count_loads(struct router router, const struct message *messages, int count, int64_t *load)
{
    /* TODO(task 4): router.hop(router.network, at, to) says where a message goes next. */
    (void)router, (void)messages, (void)count, (void)load;
    return -1;
}

void worst_traffic(struct network network, int *destination)
{
    /* TODO(task 4): pick a link. Which nodes can send over it, and which can it lead to? */
    (void)network, (void)destination;
}
