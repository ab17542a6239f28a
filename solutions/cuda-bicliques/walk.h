/* One worker's walk through the search tree. All 32 lanes call each function together. */
#ifndef WALK_H
#define WALK_H

#include "intersect.h"

/* Each lane has its own copy, and the copies agree. The arrays are in the scratch. */
struct walk {
    struct side right;
    int depth;   /* Of the current node. The top has 0, and a root has 1. */
    int *chosen; /* The stack: chosen[d] is the right vertex that led down from depth d. */
    int *levels; /* For each right vertex, the greatest depth at which it is nearby. */
    int *parent_left;
    int *child_left;
    struct tally tally;
};

/* Each level below a root loses a left vertex, so the stack is as short as a left set. */
static inline __host__ __device__ size_t walk_ints(struct graph graph)
{
    return (size_t)graph.right.count + 3 * (size_t)graph.right.max_degree + 1;
}

/* Starts at the top. memory has walk_ints for each worker. */
static inline __device__ struct walk walk_start(struct graph graph, int *memory)
{
    int *levels = memory + this_worker() * walk_ints(graph);
    int *sets = levels + graph.right.count;
    const int degree = graph.right.max_degree;
    const int both_sets = 2 * degree;
    for (int vertex = this_lane(); vertex < graph.right.count; vertex += WARP)
        levels[vertex] = 0;
    __syncwarp();
    return {graph.right, 0, sets + both_sets, levels, sets, sets + degree, {0, 0, 0}};
}

/* Lane 0 stores, after all lanes have read the old value and before any reads the new. */
static inline __device__ void store_once(int *place, int value)
{
    __syncwarp();
    if (this_lane() == 0)
        *place = value;
    __syncwarp();
}

/* The current node's first nearby vertex above `after`, or -1. */
static inline __device__ int next_nearby(const struct walk &walk, int after)
{
    for (int first = after + 1; first < walk.right.count; first += WARP) {
        const int vertex = first + this_lane();
        const unsigned bits = __ballot_sync(ALL_LANES, vertex < walk.right.count &&
                                                           walk.levels[vertex] >= walk.depth);
        if (bits)
            return first + __ffs(bits) - 1;
    }
    return -1;
}

/* The left set at a depth on the stack. It is computed again, so no level needs its own copy. */
static inline __device__ struct set left_at(const struct walk &walk, int depth, int *out)
{
    struct set left = neighbours_of(walk.right, walk.chosen[0]);
    for (int level = 1; level < depth; level++)
        left = warp_intersect(left, neighbours_of(walk.right, walk.chosen[level]), out);
    return left;
}

/* Undoes what a child of the current node did to the levels. */
static inline __device__ void restore(const struct walk &walk)
{
    __syncwarp();
    for (int vertex = this_lane(); vertex < walk.right.count; vertex += WARP)
        if (walk.levels[vertex] > walk.depth)
            walk.levels[vertex] = walk.depth;
    __syncwarp();
}

/* Goes down to the child that `chosen` gives, unless it is empty or has a witness. */
static inline __device__ bool walk_down(struct walk &walk, int chosen)
{
    walk.tally.nodes++;
    store_once(&walk.chosen[walk.depth], chosen);
    const struct set left = left_at(walk, walk.depth + 1, walk.child_left);
    if (left.size == 0)
        return false;
    for (int vertex = next_nearby(walk, -1); vertex >= 0; vertex = next_nearby(walk, vertex)) {
        const int common = warp_common(left, neighbours_of(walk.right, vertex));
        if (common == left.size && vertex < chosen) {
            restore(walk);
            return false;
        }
        if (common > 0 && common < left.size)
            store_once(&walk.levels[vertex], walk.depth + 1);
    }
    walk.depth++;
    return true;
}

/* Returns the vertex that led to the node that it leaves. */
static inline __device__ int walk_up(struct walk &walk)
{
    walk.depth--;
    restore(walk);
    return walk.chosen[walk.depth];
}

/* Counts the current node. */
static inline __device__ void walk_report(struct walk &walk)
{
    const struct set left = left_at(walk, walk.depth, walk.child_left);
    unsigned sum = 0;
    for (int i = this_lane(); i < left.size; i += WARP)
        sum += scramble(left.members[i]);
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(ALL_LANES, sum, distance);
    walk.tally.count++;
    walk.tally.checksum += scramble(sum);
}

/* For a walk that has just come up from the child of `chosen`. That vertex is a witness against
 * each candidate whose count is the same in both nodes. */
static inline __device__ void prune(const struct walk &walk, int chosen)
{
    const struct set parent = left_at(walk, walk.depth, walk.parent_left);
    const struct set child = left_at(walk, walk.depth + 1, walk.child_left);
    for (int vertex = next_nearby(walk, chosen); vertex >= 0; vertex = next_nearby(walk, vertex)) {
        const struct set neighbours = neighbours_of(walk.right, vertex);
        const int common = warp_common(child, neighbours);
        if (common > 0 && common == warp_common(parent, neighbours))
            store_once(&walk.levels[vertex], walk.depth - 1);
    }
}

/* Searches the child that `chosen` gives, and all below it. Ends at the node where it began. */
static inline __device__ void walk_subtree(struct walk &walk, int chosen, bool prunes)
{
    const int start = walk.depth;
    for (;;) {
        if (chosen < 0) {
            chosen = walk_up(walk);
            if (prunes && walk.depth > 0)
                prune(walk, chosen);
        } else if (walk_down(walk, chosen)) {
            walk_report(walk);
        }
        if (walk.depth == start)
            return;
        chosen = next_nearby(walk, chosen);
    }
}

static inline __device__ void walk_finish(const struct walk &walk, struct tally *total)
{
    if (this_lane() == 0) {
        atomicAdd(&total->count, walk.tally.count);
        atomicAdd(&total->checksum, walk.tally.checksum);
        atomicAdd(&total->nodes, walk.tally.nodes);
    }
}

#endif
