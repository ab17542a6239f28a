/* Each lane counts for a different right vertex. No set is stored: each of the root's neighbours is
 * marked with the deepest node that has it. */
#ifndef WALK_H
#define WALK_H

#include "intersect.h"

struct cursor {
    struct side right;
    struct set top; /* The root's neighbours. */
    int depth;
    int *marks;
    int *path;      /* By depth, from 1. */
    int *sizes;     /* Likewise. */
    int *pruned_at; /* For each right vertex: a depth, or 0. */
    struct tally *tally;
};

static inline __host__ __device__ size_t cursor_ints(struct graph graph)
{
    return 3 * ((size_t)graph.right.max_degree + 2) + graph.right.count;
}

static inline __device__ struct cursor cursor_in(const struct search &search, int *memory)
{
    int *own = memory + cursor_ints(search.graph) * this_worker();
    const size_t room = (size_t)search.graph.right.max_degree + 2;
    return {search.graph.right, {NULL, 0},      0,           own, own + room,
            own + 2 * room,     own + 3 * room, search.tally};
}

/* For one lane: a vertex's neighbours in the node at this depth, and in the next. */
static inline __device__ int2 counts_of(const struct cursor &at, int vertex, int depth)
{
    int2 counts = {0, 0};
    const struct set neighbours = neighbours_of(at.right, vertex);
    for (int i = 0; i < neighbours.size; i++) {
        const int place = place_in(at.top, neighbours.members[i]);
        const int mark = place < 0 ? -1 : at.marks[place];
        counts.x += mark >= depth;
        counts.y += mark > depth;
    }
    return counts;
}

/* The first right vertex in a range for which a test holds, or -1. */
template <class Test> static inline __device__ int find(int first, int end, Test test)
{
    for (; first < end; first += WARP) {
        const int vertex = first + this_lane();
        const int lowest =
            __reduce_min_sync(ALL_LANES, vertex < end && test(vertex) ? vertex : end);
        if (lowest < end)
            return lowest;
    }
    return -1;
}

static inline __device__ int next_candidate(const struct cursor &at, int after)
{
    return find(after + 1, at.right.count, [&](int vertex) {
        const int common = at.pruned_at[vertex] ? 0 : counts_of(at, vertex, at.depth).x;
        return common > 0 && common < at.sizes[at.depth];
    });
}

static inline __device__ void ascend(struct cursor &at, bool prunes)
{
    const int chosen = at.path[at.depth--];
    __syncwarp();
    for (int vertex = this_lane(); vertex < at.right.count; vertex += WARP) {
        if (at.pruned_at[vertex] > at.depth)
            at.pruned_at[vertex] = 0;
        if (prunes && vertex > chosen && !at.pruned_at[vertex]) {
            const int2 counts = counts_of(at, vertex, at.depth);
            at.pruned_at[vertex] = counts.x == counts.y ? at.depth : 0;
        }
    }
    __syncwarp();
    for (int i = this_lane(); i < at.top.size; i += WARP)
        at.marks[i] = min(at.marks[i], at.depth);
    __syncwarp();
}

/* Always goes down, and returns whether the node is maximal. It is counted only if `counts`. */
static inline __device__ bool descend(struct cursor &at, int chosen, bool counts)
{
    const struct set neighbours = neighbours_of(at.right, chosen);
    __syncwarp();
    if (at.depth == 0) {
        at.top = neighbours;
        for (int vertex = this_lane(); vertex < at.right.count; vertex += WARP)
            at.pruned_at[vertex] = 0;
    }
    int size = 0;
    unsigned sum = 0;
    for (int i = this_lane(); i < at.top.size; i += WARP) {
        const int member = at.top.members[i];
        if (at.depth == 0 || (at.marks[i] == at.depth && set_has(neighbours, member))) {
            at.marks[i] = at.depth + 1;
            size++;
            sum += scramble(member);
        }
    }
    size = __reduce_add_sync(ALL_LANES, size);
    sum = __reduce_add_sync(ALL_LANES, sum);
    const int parent = at.depth++;
    if (this_lane() == 0) {
        at.path[at.depth] = chosen;
        at.sizes[at.depth] = size;
    }
    __syncwarp();
    const auto is_witness = [&](int vertex) {
        const int2 common = counts_of(at, vertex, parent);
        return common.y == size && (parent == 0 || common.x < at.sizes[parent]);
    };
    const bool is_maximal = size > 0 && find(0, chosen, is_witness) < 0;
    if (counts && this_lane() == 0) {
        atomicAdd(&at.tally->nodes, 1ULL);
        atomicAdd(&at.tally->count, is_maximal ? 1ULL : 0ULL);
        atomicAdd(&at.tally->checksum, is_maximal ? scramble(sum) : 0ULL);
    }
    return is_maximal;
}

static inline __device__ void explore(struct cursor &at, int chosen, bool prunes)
{
    const int base = at.depth;
    while (chosen >= 0) {
        chosen = descend(at, chosen, true) ? next_candidate(at, chosen) : -1;
        while (chosen < 0 && at.depth > base) {
            const int last = at.path[at.depth];
            ascend(at, prunes && at.depth > 1);
            if (at.depth > base)
                chosen = next_candidate(at, last);
        }
    }
}

#endif
