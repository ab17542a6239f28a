/* The arithmetic of CUDA's atomic functions, which a warp's reductions share. */
#ifndef LABKIT_CUDA_ATOMICS_H
#define LABKIT_CUDA_ATOMICS_H

#include "gpu.h"

uint32_t atomics_combine(enum labkit_atomic operation, enum labkit_number number, uint32_t left,
                         uint32_t right);

#endif
