/* What each function of this lab must do.
 *
 * Every pointer is to device memory, and inputs must not be changed. A function launches kernels,
 * and need not wait for them. It may call cudaMemsetAsync, but allocates nothing, and copies
 * nothing to the host.
 *
 * A "step" is a run of code without a branch. The checker counts it once for a warp, however many
 * lanes take part. */
#ifndef BICLIQUES_H
#define BICLIQUES_H

#include "graph.h"

static const int WARP = 32;
static const unsigned ALL_LANES = 0xffffffffU;

/* A worker is a warp. Every kernel is launched with blocks of THREADS threads. */
static const int WORKERS_IN_BLOCK = 8;
static const int THREADS = WORKERS_IN_BLOCK * WARP;
static const int MAX_WORKERS = 1 << 16;

static inline int blocks_for(int workers)
{
    return (workers + WORKERS_IN_BLOCK - 1) / WORKERS_IN_BLOCK;
}

static inline __device__ int this_worker(void)
{
    return (int)(blockIdx.x * WORKERS_IN_BLOCK + threadIdx.x / WARP);
}

static inline __device__ int this_lane(void)
{
    return (int)(threadIdx.x % WARP);
}

/* Task 1. Each pair of sets has a worker, and count is from 1 to MAX_WORKERS. */

struct pair {
    struct set a;
    struct set b;
    int *out; /* It has room for just the vertices that are in both. */
};

/* Here each a has at most 32 members. Sets bit k of bits[i] if member k of pairs[i].a is in
 * pairs[i].b, and clears its other bits. */
void pairs_as_bits(const struct pair *pairs, int count, unsigned *bits);

/* Writes the vertices that are in both sets to pairs[i].out, in rising order, and their number to
 * sizes[i]. On long sets, at least MIN_ACTIVE_LANES lanes take part in the average step, and there
 * are at most MAX_STEPS_PER_MEMBER steps for each member of a. */
void pairs_intersect(const struct pair *pairs, int count, int *sizes);

static const long MIN_ACTIVE_LANES = 16;
static const long MAX_STEPS_PER_MEMBER = 12;

/* Tasks 2 to 5. A search finds each maximal biclique whose lowest right vertex, its root, is at
 * least first_root and below end_root. It adds them to *tally, which need not start at 0. */

struct search {
    struct graph graph;
    int first_root;
    int end_root;
    int workers;   /* From 1 to MAX_WORKERS. A launch has at most blocks_for(workers) blocks. */
    void *scratch; /* From cudaMalloc, of the size that you ask for below. It holds garbage. */
    struct tally *tally;
    unsigned long long *busy_until; /* For note_busy. */
};

/* A worker calls this after each root or task, so that `make bench` can plot when each SM went
 * idle. It does nothing in a test. */
static inline __device__ void note_busy(const struct search &search)
{
#ifdef __NVCC__
    if (search.busy_until && this_lane() == 0) {
        unsigned sm;
        unsigned long long nanoseconds;
        asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
        atomicMax(&search.busy_until[sm], nanoseconds);
    }
#else
    (void)search;
#endif
}

/* The most scratch that tasks 2 to 4 may ask for. It does not depend on the depth of the search.
 * Do not recurse, and keep no arrays anywhere else, but for a few words for each lane. */
static inline size_t max_bytes(struct graph graph, int workers)
{
    return sizeof(int) * workers * (4 * (size_t)(graph.right.count + graph.right.max_degree) + 64);
}

static const long MAX_LOCAL_BYTES = 248;            /* For any one local array or struct. */
static const long MAX_SHARED_BYTES = 16L * THREADS; /* For a block. */
static const long MAX_VARIABLE_BYTES = 256;         /* For all __device__ variables. */

/* Task 2. stack_bytes gives the scratch for search_stack and search_pruned. */
size_t stack_bytes(struct graph graph, int workers);
void search_stack(struct search search);

/* Task 3. It does not try a candidate that can be pruned, and tally->nodes shows that. The test
 * also renumbers such vertices to lie below the root, where they are never candidates. As
 * candidates, they may make the search take at most MAX_PRUNED_COST times as many steps. */
void search_pruned(struct search search);

static const long MAX_PRUNED_COST = 3;

/* Task 4. No root belongs to a block in advance: whichever blocks get to run must finish them all.
 * The queue is part of the scratch, so there may be more tasks than it can hold.
 *
 * One block of workers takes at most MAX_SHARE_PERCENT of the time that one worker takes, even if
 * nearly all the work is below one root with at least HEAVY_CANDIDATES candidates. Time is
 * modelled: a block's warps run side by side, and each step takes one tick, whether it works or
 * waits. */
size_t queue_bytes(struct graph graph, int workers);
void search_queue(struct search search);

static const long MAX_SHARE_PERCENT = 40;
static const int HEAVY_CANDIDATES = 24;

/* Wasted steps could improve the ratios of tasks 3 and 4. So there, one worker may take at most
 * this many steps for each intersection that serial.h makes. */
static const long MAX_STEPS_PER_INTERSECTION = 300;

/* Task 5, a stretch. It may assume that both sides are numbered in order of rising degree. It may
 * use all the warps of its blocks, and any amount of scratch. */
size_t tuned_bytes(struct graph graph, int workers);
void search_tuned(struct search search);

#endif
