/* What the calls that a kernel makes have in common. */
#ifndef LABKIT_CUDA_INTRINSICS_H
#define LABKIT_CUDA_INTRINSICS_H

#include "checkers/cuda/state/gpu.h"

/* The running lane. On the host, it is a fault to have called `what`. */
struct lane *intrinsics_lane(code_t code, const char *what);

/* Waits for the other lanes of the call's mask, and returns its result. */
labkit_bits intrinsics_join(struct warp_call call, code_t code);

#endif
