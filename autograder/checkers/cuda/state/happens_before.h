/* Which accesses of a launch are sure to have happened before the running lane's next one. */
#ifndef LABKIT_CUDA_HAPPENS_BEFORE_H
#define LABKIT_CUDA_HAPPENS_BEFORE_H

#include "gpu.h"

/* An access. One from before this launch, such as {0}, is ordered before everything. */
struct stamp {
    uint32_t block_serial;
    unsigned code : 29;
    unsigned access : 3;
    unsigned time : 22; /* The block's clock, which ticks at each barrier, __syncwarp and fence. */
    unsigned thread : 10;
};

/* That clock, and what it read at the last barrier. */
extern uint32_t order_time;
extern uint32_t order_barrier_time;

/* Compilers are slow to fill bit-fields. All of the kit's targets put the low bits first. */
static inline void order_stamp(struct stamp *stamp, enum access access, code_t code)
{
    const uint64_t fields = (code & ((1U << 29) - 1)) | (uint64_t)access << 29 |
                            (uint64_t)order_time << 32 | (uint64_t)gpu.lane->number << 54;
    stamp->block_serial = gpu.block_serial;
    memcpy((char *)stamp + sizeof stamp->block_serial, &fields, sizeof fields);
}

static inline struct stamp order_now(enum access access, code_t code)
{
    struct stamp now;
    order_stamp(&now, access, code);
    return now;
}

/* For another thread's access, since the last barrier. */
bool order_is_passed_on(const struct stamp *stamp);

static inline bool order_is_before(const struct stamp *stamp)
{
    const bool in_block = stamp->block_serial == gpu.block_serial;
    if (in_block ? stamp->time < order_barrier_time || stamp->thread == gpu.lane->number
                 : stamp->block_serial < gpu.first_serial)
        return true;
    /* Only a flag can order it, unless a __syncwarp has come since. */
    return (gpu.lane->acquired || (in_block && stamp->time < order_time)) &&
           order_is_passed_on(stamp);
}

void order_begin_launch(void);
void order_begin_block(void);
void order_barrier(void);
void order_fence(bool whole_device);

/* Only __syncwarp orders memory. A shuffle or a vote does not. */
void order_warp_call(unsigned warp, uint32_t lanes, bool orders_memory);

/* Whether the running lane has passed a fence since the last barrier. */
bool order_has_fenced(void);

#endif
