/* The search with a fixed share of the roots for each worker. */
#include "walk.h"

static __global__ void stack_kernel(struct search search, bool prunes)
{
    const int first = search.first_root + this_worker();
    if (this_worker() >= search.workers || first >= search.end_root)
        return;
    struct walk walk = walk_start(search.graph, (int *)search.scratch);
    for (int root = first; root < search.end_root; root += search.workers) {
        walk_subtree(walk, root, prunes);
        note_busy(search);
    }
    walk_finish(walk, search.tally);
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
    stack_kernel<<<blocks_for(search.workers), THREADS>>>(search, true);
}
