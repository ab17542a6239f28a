/* __device__ and __constant__ variables, as the host may name them. */
#ifndef LABKIT_CUDA_SYMBOLS_H
#define LABKIT_CUDA_SYMBOLS_H

#include "gpu.h"

/* It is a fault if the host hands on such a variable's address without having asked for it. */
void symbols_check_pointer(const volatile void *pointer, code_t code);

#endif
