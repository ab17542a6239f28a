/* Runs one warp of the current block. */
#ifndef LABKIT_CUDA_WARP_H
#define LABKIT_CUDA_WARP_H

#include "checkers/cuda/state/gpu.h"

/* By enum labkit_warp_call. */
extern const char *const warp_call_names[];

/* Returns when each lane has finished, waits, or has had its turn. */
void warp_run(unsigned warp);

/* Reports why the lane's warp call can never be completed. */
_Noreturn void warp_fail_call(const struct lane *lane);

#endif
