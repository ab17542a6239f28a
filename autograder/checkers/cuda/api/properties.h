/* The one device that the checker has. */
#ifndef LABKIT_CUDA_PROPERTIES_H
#define LABKIT_CUDA_PROPERTIES_H

#include "checkers/cuda/state/gpu.h"

extern struct cudaDeviceProp device_properties;

/* For a call that uses the device of that number. A whole program that needs a second GPU ends
 * here, as one that cannot be checked. */
bool properties_is_device(int number, code_t code);

#endif
