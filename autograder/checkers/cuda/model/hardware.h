/* What one request costs in the memory system of an NVIDIA GPU. */
#ifndef LABKIT_CUDA_HARDWARE_H
#define LABKIT_CUDA_HARDWARE_H

#include "gpu.h"

enum {
    SECTOR_BYTES = 32,
    BANKS = 32,
    BANK_BYTES = 4,
    WIDEST_ACCESS = 16
};

/* Each active lane asks for `size` bytes, at an address that is a multiple of that. */
struct request {
    uint32_t active;
    size_t size;
    uintptr_t addresses[WARP_SIZE];
};

/* Stores the different values of address / unit, in rising order, and returns how many. */
size_t request_units(const struct request *request, uint32_t lanes, size_t unit, uintptr_t *units);

/* Shared memory serves the lanes of a wide request in groups of this many. */
unsigned request_group(const struct request *request);

/* The turns that shared memory takes to serve these lanes of one group. */
unsigned request_turns(const struct request *request, uint32_t lanes);

static inline uint32_t lanes_from(unsigned first, unsigned count)
{
    return (uint32_t)((((uint64_t)1 << count) - 1) << first);
}

#endif
