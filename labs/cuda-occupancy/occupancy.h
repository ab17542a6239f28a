/* Tasks 2 and 3: an occupancy calculator. An SM takes whole blocks until one of four things runs
 * out. gpus.h says how much there is of each.
 *
 * Threads        are given out in whole warps. No block may have more than MOST_BLOCK_THREADS.
 * Blocks         each take one of the SM's block slots, however small they are.
 * Registers      are given to a warp for all its lanes, used or not, in whole granules. They are
 *                split evenly among the SM's partitions, and all of a warp's must lie in one
 *                partition. The warps of a block may lie in different ones.
 * Shared memory  is given to a block, for its own bytes and the reserved bytes together, in whole
 *                granules. Where those two add up to 0, it sets no limit. */
#ifndef OCCUPANCY_H
#define OCCUPANCY_H

#include "gpus.h"

#ifdef __cplusplus
extern "C" {
#endif

enum limiter {
    BY_THREADS = 1,
    BY_BLOCKS = 2,
    BY_REGISTERS = 4,
    BY_SHARED = 8
};

struct block {
    int threads;      /* From 1 to 4,096. */
    int registers;    /* For each thread, from 1 to 255. */
    int shared_bytes; /* For the block, from 0 to 2,000,000. */
};

struct occupancy {
    int blocks;        /* How many fit on one SM at once: 0 if the launch would fail. */
    int warps;         /* The warps of those blocks. */
    double percent;    /* Those warps, out of the most that the SM can hold. */
    unsigned limiters; /* Every limiter that has no room for one more block, joined with |. */
};

/* The warps that a block of that many threads takes, and the lanes in them that have no thread. */
int block_warps(int threads);
int block_idle_lanes(int threads);

struct occupancy occupancy_of(const struct gpu *gpu, struct block block);

/* The block size, a multiple of WARP_THREADS, that puts most warps on an SM. Of sizes that tie it
 * is the largest, as in CUDA's own cudaOccupancyMaxPotentialBlockSize. It is 0 if no size fits.
 * A thread has 1 to 255 registers. A block needs fixed_bytes (0 to 2,000,000) of shared memory, and
 * thread_bytes (0 to 2,048) more for each of its threads. */
int best_block_size(const struct gpu *gpu, int registers, int fixed_bytes, int thread_bytes);

#ifdef __cplusplus
}
#endif

#endif
