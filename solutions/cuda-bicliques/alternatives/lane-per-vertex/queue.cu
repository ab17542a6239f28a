/* Two launches, so that no worker ever waits. The first does the light roots and lists the heavy
 * ones. The second does those in parts. */
#include "walk.h"

static const int PARTS = 16;

struct counters {
    int roots_taken;
    int heavy;
    int parts_taken;
};

static __device__ int ticket(int *counter)
{
    return __shfl_sync(ALL_LANES, this_lane() == 0 ? atomicAdd(counter, 1) : 0, 0);
}

static __device__ bool is_heavy(const struct cursor &at, int root)
{
    int candidates = 0;
    for (int vertex = root + 1 + this_lane(); vertex < at.right.count; vertex += WARP)
        candidates += counts_of(at, vertex, 1).x > 0;
    return __reduce_add_sync(ALL_LANES, candidates) >= HEAVY_CANDIDATES;
}

static __device__ void explore_part(struct cursor &at, int root, int part, int parts)
{
    for (int child = root + 1 + part; child < at.right.count; child += parts) {
        const int common = at.pruned_at[child] ? 0 : counts_of(at, child, 1).x;
        if (common > 0 && common < at.top.size)
            explore(at, child, true);
    }
}

static __global__ void phase_kernel(struct search search, bool is_first)
{
    if (this_worker() >= search.workers)
        return;
    struct counters *counters = (struct counters *)search.scratch;
    int *heavy = (int *)(counters + 1);
    struct cursor at = cursor_in(search, heavy + search.graph.right.count);
    for (int root; is_first &&
                   (root = search.first_root + ticket(&counters->roots_taken)) < search.end_root;) {
        if (descend(at, root, true)) {
            if (!is_heavy(at, root))
                explore_part(at, root, 0, 1);
            else if (this_lane() == 0)
                heavy[atomicAdd(&counters->heavy, 1)] = root;
        }
        ascend(at, false);
        note_busy(search);
    }
    for (int task;
         !is_first && (task = ticket(&counters->parts_taken)) < counters->heavy * PARTS;) {
        descend(at, heavy[task / PARTS], false);
        explore_part(at, heavy[task / PARTS], task % PARTS, PARTS);
        ascend(at, false);
        note_busy(search);
    }
}

size_t queue_bytes(struct graph graph, int workers)
{
    return sizeof(struct counters) +
           (graph.right.count + cursor_ints(graph) * workers) * sizeof(int);
}

void search_queue(struct search search)
{
    cudaMemset(search.scratch, 0, sizeof(struct counters));
    phase_kernel<<<blocks_for(search.workers), THREADS>>>(search, true);
    phase_kernel<<<blocks_for(search.workers), THREADS>>>(search, false);
}
