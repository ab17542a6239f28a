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

static inline struct stamp order_now(enum access access, code_t code)
{
    return (struct stamp){gpu.block_serial, code, access, order_time, gpu.lane->number};
}

bool order_is_before(struct stamp stamp);

void order_begin_launch(void);
void order_begin_block(void);
void order_barrier(void);
void order_fence(bool whole_device);

/* Only __syncwarp orders memory. A shuffle or a vote does not. */
void order_warp_call(unsigned warp, uint32_t lanes, bool orders_memory);

/* Whether the running lane has passed a fence since the last barrier. */
bool order_has_fenced(void);

#endif
