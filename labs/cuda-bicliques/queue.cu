/* The search with persistent workers, who share the children of heavy roots. */
#include "walk.h"

size_t queue_bytes(struct graph graph, int workers)
{
    /* TODO(task 4): room for the counters, the queue and the walks. */
    (void)graph, (void)workers;
    return 0;
}

void search_queue(struct search search)
{
    /* TODO(task 4): clear the counters, and launch workers that take tasks until none is left. */
    (void)search;
}
