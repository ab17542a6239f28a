/* Shuffles, votes and __syncwarp: the calls at which the lanes named in a mask wait for each other.
 */
#ifndef LABKIT_CUDA_MEETINGS_H
#define LABKIT_CUDA_MEETINGS_H

#include "gpu.h"

/* Completes each meeting that has all its lanes, and returns the lanes that can go on. */
uint32_t meetings_hold(unsigned warp);

/* Reports why a lane's meeting can never be completed. */
_Noreturn void meetings_fail(const struct lane *lane);

#endif
