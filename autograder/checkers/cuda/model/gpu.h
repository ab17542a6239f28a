/* The state of the launch that is running. Its blocks run one after another, a block's warps take
 * turns from barrier to barrier, and each thread, or lane, is a fiber. */
#ifndef LABKIT_CUDA_GPU_H
#define LABKIT_CUDA_GPU_H

#include "checkers/core/hooks.h"
#include "checkers/cuda/include/labkit_model.h"

#include <stdbool.h>
#include <stdint.h>

/* The limits of every CUDA GPU, and the shared memory of an H100. */
enum {
    WARP_SIZE = 32,
    MAX_THREADS_IN_BLOCK = 1024,
    MAX_BLOCK_DEPTH = 64,
    MAX_GRID_HEIGHT = 65535,
    USUAL_SHARED_BYTES = 48 * 1024,
    MAX_SHARED_BYTES = 227 * 1024
};

/* An address within the call that reached this function. The program is not position-independent,
 * so its code lies low. */
typedef uint32_t code_t;
#define CALLER ((code_t)(uintptr_t)__builtin_return_address(0) - 1)

#define EACH_LANE(index, mask)                                                                     \
    for (uint32_t rest_##index = (mask), (index) = 0;                                              \
         rest_##index && ((index) = (uint32_t)__builtin_ctz(rest_##index), true);                  \
         rest_##index &= rest_##index - 1)

struct triple {
    unsigned x, y, z;
};

enum lane_state {
    LANE_READY,
    LANE_AT_BARRIER,
    LANE_AT_MEETING, /* A shuffle, a vote or __syncwarp. */
    LANE_FINISHED
};

struct meeting {
    enum labkit_meeting kind;
    uint32_t mask;
    int lane;
    int width;
    labkit_bits value;
    labkit_bits result;
    enum labkit_atomic operation; /* These two are for a reduction. */
    enum labkit_number number;
};

struct lane {
    unsigned number; /* Within its block. */
    enum lane_state state;
    struct fiber *fiber; /* NULL until it starts. */
    unsigned depth;      /* Of calls. */
    code_t waits_at;
    bool returned; /* It has taken a return statement, and has not waited since. */
    long accesses;
    uintptr_t polled; /* What its last access read, if that was atomic or volatile. */
    unsigned impatience;
    struct meeting meeting;
};

struct gpu {
    const struct labkit_launch *launch; /* NULL between launches. */
    code_t launched_at;
    const char *kernel;
    code_t kernel_code;
    unsigned threads; /* In each block. */

    /* Every block that has ever run has a serial number, from 1. */
    uint32_t block_serial;
    uint32_t first_serial;
    uint64_t steps; /* Of this block's lanes. */
    uint64_t steps_at_store;
    struct lane lanes[MAX_THREADS_IN_BLOCK];
    struct lane *lane; /* The one whose kernel code is running, or NULL. */
};

extern struct gpu gpu;
extern struct triple threadIdx, blockIdx, blockDim, gridDim;

#endif
