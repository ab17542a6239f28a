/* One worker's walk through the search tree. All 32 lanes call each function together. This
 * is one way to divide the work, and you may change any of it. */
#ifndef WALK_H
#define WALK_H

#include "intersect.h"

/* Each lane has its own copy, and the copies agree. The arrays are in the scratch. */
struct walk {
    struct side right;
    int depth;        /* Of the current node. The top has 0, and a root has 1. */
    int *chosen;      /* The stack: chosen[d] is the right vertex that led down from depth d. */
    int *levels;      /* For each right vertex, the greatest depth at which it is nearby. */
    int *parent_left; /* Room for two left sets, for left_at. Only prune needs both. */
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
    /* TODO(task 2): test 32 levels at a time. */
    (void)walk, (void)after;
    return -1;
}

/* The left set at a depth on the stack. It is computed again, so no level needs its own copy.
 * depth is at least 1, and out has room for any left set. */
static inline __device__ struct set left_at(const struct walk &walk, int depth, int *out)
{
    /* TODO(task 2): intersect the neighbours of the first `depth` chosen vertices. */
    (void)walk, (void)depth;
    return {out, 0};
}

/* Undoes what a child of the current node did to the levels. */
static inline __device__ void restore(const struct walk &walk)
{
    /* TODO(task 2): no vertex may be left with a level deeper than the current node. */
    (void)walk;
}

/* Goes down to the child that `chosen` gives, unless it is empty or has a witness. */
static inline __device__ bool walk_down(struct walk &walk, int chosen)
{
    /* TODO(task 2): serial_try, up to where it adds to the count. Count the node in walk.tally. */
    (void)walk, (void)chosen;
    return false;
}

/* Returns the vertex that led to the node that it leaves. */
static inline __device__ int walk_up(struct walk &walk)
{
    /* TODO(task 2): pop the stack. */
    (void)walk;
    return -1;
}

/* Counts the current node. */
static inline __device__ void walk_report(struct walk &walk)
{
    /* TODO(task 2): add to the count and the checksum in walk.tally. */
    (void)walk;
}

/* For a walk that has just come up from the child of `chosen`. That vertex is a witness against
 * each candidate whose count is the same in both nodes. */
static inline __device__ void prune(const struct walk &walk, int chosen)
{
    /* TODO(task 3): take those candidates out of the current node, but not out of its parent. */
    (void)walk, (void)chosen;
}

/* Searches the child that `chosen` gives, and all below it. Ends at the node where it began. */
static inline __device__ void walk_subtree(struct walk &walk, int chosen, bool prunes)
{
    /* TODO(task 2): a loop that goes down if it has a candidate, and up if it has none. */
    /* TODO(task 3): if asked, prune after coming up to any node but the top. */
    (void)walk, (void)chosen, (void)prunes;
}

static inline __device__ void walk_finish(const struct walk &walk, struct tally *total)
{
    /* TODO(task 2): add this worker's tally to the total. */
    (void)walk, (void)total;
}

#endif
