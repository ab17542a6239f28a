/* The arithmetic of CUDA's atomic functions, which a warp's reductions share. */
#ifndef LABKIT_CUDA_ATOMICS_H
#define LABKIT_CUDA_ATOMICS_H

#include "checkers/cuda/include/labkit_model.h"

labkit_bits atomics_combine(enum labkit_atomic operation, enum labkit_number number, size_t size,
                            labkit_bits old, labkit_bits operand);

#endif
