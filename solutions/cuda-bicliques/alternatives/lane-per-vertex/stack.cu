/* Each worker has a run of consecutive roots. */
#include "walk.h"

template <bool PRUNES> static __global__ void runs_kernel(struct search search)
{
    const int each = (search.end_root - search.first_root + search.workers - 1) / search.workers;
    const int first = search.first_root + this_worker() * each;
    struct cursor at = cursor_in(search, (int *)search.scratch);
    for (int root = first; root < min(first + each, search.end_root); root++)
        explore(at, root, PRUNES);
    note_busy(search);
}

size_t stack_bytes(struct graph graph, int workers)
{
    return cursor_ints(graph) * workers * sizeof(int);
}

void search_stack(struct search search)
{
    runs_kernel<false><<<blocks_for(search.workers), THREADS>>>(search);
}

void search_pruned(struct search search)
{
    runs_kernel<true><<<blocks_for(search.workers), THREADS>>>(search);
}
