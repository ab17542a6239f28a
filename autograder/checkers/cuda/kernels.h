/* What a test under the cuda checker can ask about the kernels that have run. */
#ifndef LABKIT_KERNELS_H
#define LABKIT_KERNELS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A request is one load or store by the active lanes of one warp. */
struct traffic {
    long requests;
    long sectors; /* The 32-byte pieces of global memory that they touch. */
    long bytes;   /* The bytes that they ask for. One that several lanes share counts once. */
};

struct kernel_counts {
    struct traffic loads;
    struct traffic stores;
    long shared_requests;
    long wavefronts;     /* The turns that shared memory takes to serve them. */
    long bank_conflicts; /* The turns beyond the fewest possible. */
    long atomics;        /* One for each lane. */
    long steps;          /* Runs of straight-line code, each counted once for a warp. */
    long lane_steps;     /* The same, counted for each active lane. */
    long splits;         /* Branches at which a warp's lanes went different ways. */
};

/* The launches that ran, and the shape of the last one. */
struct kernel_launches {
    long count;
    long blocks;
    long threads_in_block;
    long shared_bytes;   /* For each block: static and dynamic together. */
    long stack_bytes;    /* The deepest stack at which a thread has stopped, as at a vote. These are
                          * the CPU's frames, so compare it only with that of another input. */
    long largest_local;  /* The bytes of the largest array or struct on it, rounded up to 8. */
    long variable_bytes; /* Of the __device__ variables that a kernel has ever written. */
    long most_accesses;  /* Loads and stores of global memory by the busiest thread of any. */
    long most_sectors;   /* Those loaded by the busiest block of any. */
    long idle_warps;     /* Those, of all launches, that never used global memory. */
    long ticks; /* For each block of each launch, the steps of the warp that ends last. A warp at a
                 * barrier catches up with the slowest. */
};

/* Starts all counts again from zero. */
void kernels_reset(void);
struct kernel_counts kernels_counts(void);
struct kernel_launches kernels_launches(void);

enum kernel_cost {
    WASTED_SECTORS,
    BANK_CONFLICTS,
    IDLE_LANES
};

/* The line with most of that cost, and a picture of one warp there. Valid until the next call. */
const char *kernels_explain(enum kernel_cost cost);

/* Prints the counts by kernel and line. */
void kernels_print(void);

/* What messages call this allocation. name is a string literal. */
void kernels_name(const void *allocation, const char *name);

/* The line whose allocation has not been freed, as "file.cu:12", or NULL if there is none. */
const char *kernels_leak(void);

/* From now on, a launch runs only its first and last `count` blocks; 0 runs them all. This makes a
 * grid of billions of threads affordable on a small array. For huge arrays, see sampling.h. */
void kernels_sample_blocks(unsigned count);

/* From now on, a block's warps advance side by side, a tick for each step. Otherwise each runs
 * until it must wait, and the first takes all the work from a queue. A warp gives way at a shuffle,
 * a vote or __syncwarp, and when it polls. */
void kernels_interleave_warps(void);

/* The device says that it has this many SMs, in place of 132. Code that plans by that number then
 * takes its paths for large inputs on small ones. Call it first in a test: an answer may ask once.
 */
void kernels_set_sms(int count);

/* Allocations, copies and launches are among the calls that checkers/core/failures.h makes fail.
 * kernels_break_call picks just one: the nth of those to come, from 1. Either way,
 * kernels_broken_call describes it, and is NULL while none has failed. */
void kernels_break_call(long nth);
const char *kernels_broken_call(void);

#ifdef __cplusplus
}
#endif

#endif
