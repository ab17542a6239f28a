/* The search with a fixed share of the roots for each worker. */
#include "walk.h"

static __global__ void stack_kernel(struct search search, bool prunes)
{
    /* TODO(task 2): start a walk, search every `workers`th root, and finish. The last block may
     * have spare warps. Call note_busy after each root. */
    (void)search, (void)prunes;
}

size_t stack_bytes(struct graph graph, int workers)
{
    return sizeof(int) * workers * walk_ints(graph);
}

void search_stack(struct search search)
{
    stack_kernel<<<blocks_for(search.workers), THREADS>>>(search, false);
}

void search_pruned(struct search search)
{
    /* TODO(task 3): launch the kernel so that it prunes. */
    (void)search;
}
