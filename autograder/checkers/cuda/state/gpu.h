/* The state of the launch that is running. Its blocks run one after another, a block's warps take
 * turns from barrier to barrier, and each thread, or lane, is a fiber. */
#ifndef LABKIT_CUDA_GPU_H
#define LABKIT_CUDA_GPU_H

#include "checkers/core/fault.h"
#include "checkers/core/fiber.h"
#include "checkers/core/hooks.h"
#include "checkers/cuda/include/labkit_model.h"

/* The limits of every CUDA GPU, and the shared memory of an H100. */
enum {
    WARP_SIZE = 32,
    MAX_THREADS_IN_BLOCK = 1024,
    MAX_BLOCK_DEPTH = 64,
    MAX_GRID_HEIGHT = 65535,
    USUAL_SHARED_BYTES = 48 * 1024,
    MAX_SHARED_BYTES = 227 * 1024
};

#define STACK_BYTES ((size_t)1 << 20)

/* An address within the call that reached this function. The program is not position-independent,
 * so its code lies low. */
typedef uint32_t code_t;
#define CALLER ((code_t)(uintptr_t)__builtin_return_address(0) - 1)

/* The return address again, which is what the core takes. */
static inline const void *caller_at(code_t code)
{
    return (const void *)((uintptr_t)code + 1);
}

/* Raises a fault of one sentence, then the line. */
#define RAISE_AT(kind, code, ...)                                                                  \
    fault_raise(kind, "%s\n%s", phrase_format(__VA_ARGS__), mark_line(code))

#define EACH_LANE(index, mask)                                                                     \
    for (uint32_t rest_##index = (mask), (index) = 0;                                              \
         rest_##index && ((index) = (uint32_t)__builtin_ctz(rest_##index), true);                  \
         rest_##index &= rest_##index - 1)

struct triple {
    unsigned x, y, z;
};

/* A volatile access is taken for a flag. In shared memory, a volatile store is one only if its
 * thread has passed a fence: without that it is far more likely a warp that hopes to move in step.
 */
enum access {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_VOLATILE_READ,
    ACCESS_VOLATILE_WRITE,
    ACCESS_ATOMIC, /* One that counts, such as atomicAdd. */
    ACCESS_TRY,    /* One that changes the value only if it needs changing, such as atomicMax. */
    ACCESS_SWAP    /* atomicExch. */
};

static inline bool access_is_atomic(enum access access)
{
    return access >= ACCESS_ATOMIC;
}

static inline bool access_is_store(enum access access)
{
    return access == ACCESS_WRITE || access == ACCESS_VOLATILE_WRITE;
}

enum event_kind {
    EVENT_PAUSE, /* The trace is full. It sorts before the step that it stands for. */
    EVENT_STEP,  /* The start of a run of straight-line code. */
    EVENT_LOAD,
    EVENT_STORE,
    EVENT_SHARED_LOAD,
    EVENT_SHARED_STORE,
    EVENT_ATOMIC,
    EVENT_POLL, /* The lane keeps reading one place, so others must have a turn. */
    EVENT_WARP_CALL,
    EVENT_BARRIER,
    EVENT_FINISH
};

/* An event's key. The lowest comes first: the deepest call, then the earliest code. Unoptimised
 * code lies in the order of its source, so lanes that parted at a branch meet again after it. All
 * of the kit's targets put the low bits first. */
union key {
    struct {
        uint64_t size : 20, kind : 4, code : 32, inverted_depth : 8;
    };
    uint64_t order;
};

/* All of a key but its depth. Compilers are slow to fill bit-fields. */
static inline uint64_t key_order(size_t size, enum event_kind kind, code_t code)
{
    return size | (uint64_t)kind << 20 | (uint64_t)code << 24;
}

enum lane_state {
    LANE_READY,
    LANE_AT_BARRIER,
    LANE_AT_WARP_CALL, /* A shuffle, a vote or __syncwarp. */
    LANE_FINISHED
};

/* A call at which the lanes named in a mask wait for each other. */
struct warp_call {
    enum labkit_warp_call kind;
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
    bool returned;    /* It has taken a return statement, and has not waited since. */
    bool acquired;    /* It has read an atomic or a volatile flag, or waited for a lane that has. */
    bool has_suspect; /* races.c has yet to judge one of its accesses. */
    long accesses;
    uintptr_t last_read; /* What its last access read, if that was a plain read. */
    code_t last_read_at;
    uintptr_t polled; /* What its last access read, if that was atomic or volatile. */
    unsigned poll_cost;
    struct warp_call call;
};

/* Why a launch jumps back to grid.c. */
enum interruption {
    LAUNCH_ABANDONED = 1,
    BLOCK_CUT_SHORT
};

struct gpu {
    bool is_program;         /* A whole one is being checked, not a test. */
    bool is_sampling;        /* As sampling.h describes. */
    bool is_interleaved;     /* From kernels_interleave_warps. */
    unsigned sampled_blocks; /* From kernels_sample_blocks. */
    long sampling_steps;     /* Those left, for all launches. */

    const struct labkit_launch *launch; /* NULL between launches. */
    code_t launched_at;
    const char *kernel;
    code_t kernel_code;
    uint64_t blocks;
    uint64_t blocks_to_run; /* Fewer, if they are sampled. */
    bool is_in_order;       /* Otherwise blocks run in the order 1, the last, 0, 2, 3 and so on. */
    bool lacks_registers;   /* If that is why it was abandoned. */
    unsigned threads;       /* In each block. */
    struct triple thread_indices[MAX_THREADS_IN_BLOCK];
    size_t shared_bytes; /* For each block, so far. */
    size_t max_shared_bytes;
    jmp_buf interrupted;
    const char *why_abandoned;

    /* These are for the launches of a whole program that are past its budget. */
    bool is_unchecked;       /* The blocks that run now. They get no serial numbers. */
    bool is_untraced;        /* They leave no trace either, unless the program needs that: */
    bool needs_traces;       /* it calls __activemask. */
    bool checks_load_bounds; /* In those blocks, as it always does for their stores. */
    bool has_undefined;      /* Other processes repeat the checked blocks, with other values. */
    uint32_t first_picked;   /* The serial of the first that was checked out of turn. */
    uint64_t *picked;        /* The numbers of those. */
    size_t picked_count;
    uint64_t unchecked_block; /* The number of the one that runs. */
    uint64_t blocks_hash;     /* Of the numbers of all that were checked. */

    uint32_t epoch; /* A change sends all code back to the slow path, for one access. */

    /* Every block that has ever run has a serial number, from 1. */
    uint32_t block_serial;
    uint32_t first_serial;
    uint64_t steps; /* Of this block's lanes. */
    uint64_t steps_at_store;
    uint64_t polls; /* Its atomics that changed nothing, and its volatile reads. */
    bool is_early;  /* A block with a lower number has yet to run. */
    long ticks[MAX_THREADS_IN_BLOCK / WARP_SIZE]; /* Each warp's clock. */
    long turn_ends; /* A warp whose clock has reached this gives way. */
    struct labkit_votes votes_cast;
    struct labkit_votes votes_counted; /* At the last barrier. */
    struct lane lanes[MAX_THREADS_IN_BLOCK];
    struct lane *lane;    /* The one whose kernel code is running, or NULL. */
    uintptr_t lane_stack; /* Where that one's stack starts. */

    struct fiber fibers[MAX_THREADS_IN_BLOCK];
    size_t fibers_made;
};

extern struct gpu gpu;
extern struct triple threadIdx, blockIdx, blockDim, gridDim;

static inline bool fiber_owns(const struct fiber *fiber, uintptr_t address)
{
    return address - (uintptr_t)fiber->stack < STACK_BYTES;
}

/* The latest of the block's clocks. */
long gpu_ticks(void);

uint64_t gpu_block_number(uint32_t serial);
struct triple gpu_block_index(uint32_t serial);

/* For a lane, on finding that a GPU would not have started this launch. why must outlast it. */
_Noreturn void gpu_abandon(const char *why);

/* These are for a %s in a fault, as the strings of marks.h are. The first gives "thread (3, 1) of
 * block (0, 2)", and the last "name<<<(4, 4), (32, 8)>>>". */
const char *describe_thread(unsigned number, uint32_t block_serial);
const char *describe_block(uint32_t serial);
const char *describe_block_number(uint64_t number); /* In the latest launch. */
const char *describe_running(void);                 /* A thread, or "the host". */
const char *describe_launch(const struct labkit_launch *launch);

#endif
