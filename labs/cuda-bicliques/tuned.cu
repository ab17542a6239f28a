/* A stretch: as fast as you can make it. */
#include "bicliques.h"

size_t tuned_bytes(struct graph graph, int workers)
{
    /* TODO(task 5), part 1 of 2: the scratch that search_tuned needs. */
    (void)graph, (void)workers;
    return 0;
}

void search_tuned(struct search search)
{
    /* TODO(task 5), part 2 of 2: README.md lists the ideas. Keep your kernels static. */
    (void)search;
}
