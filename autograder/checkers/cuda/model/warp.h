/* Runs one warp of the current block. */
#ifndef LABKIT_CUDA_WARP_H
#define LABKIT_CUDA_WARP_H

#include "gpu.h"

/* Returns when each lane has finished, waits, or is polling and has had its turn. */
void warp_run(unsigned warp);

/* The warp's lanes that exist and are in that state. */
uint32_t warp_lanes(unsigned warp, enum lane_state state);

static inline struct lane *warp_lane(unsigned warp, unsigned index)
{
    return &gpu.lanes[warp * WARP_SIZE + index];
}

#endif
