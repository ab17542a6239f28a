/* Checks and records each load and store of the program, on the host and in kernels. */
#ifndef LABKIT_CUDA_ACCESSES_H
#define LABKIT_CUDA_ACCESSES_H

#include "checkers/cuda/state/gpu.h"

void accesses_check(const volatile void *pointer, size_t size, enum access access, code_t code);

#endif
