/* How much of each array from sampling.h the launches and copies can have covered. */
#ifndef LABKIT_CUDA_COVERAGE_H
#define LABKIT_CUDA_COVERAGE_H

#include "gpu.h"

/* Of reads, or of writes. */
struct coverage {
    double bytes; /* If every block did as much as the busiest one that ran. */
    size_t reach; /* The end of the furthest access, or the array's size if that proves nothing. */
    size_t uses_of_last; /* By kernels, of the last byte. */

    size_t in_block; /* These are for the launch that is running. */
    size_t in_busiest_block;
    unsigned busy_blocks;
    bool is_last_busy; /* The grid's last block. */
};

struct sparse_array {
    const char *name;
    uintptr_t start;
    size_t size;
    struct coverage reads;
    struct coverage writes;
    unsigned
        gaps; /* The launches, atomics among them, and long copies that were left incomplete. */
    struct sparse_array *older;
};

void coverage_add(const char *name, const void *start, size_t size);

/* NULL if the address is in none. */
struct sparse_array *coverage_find(uintptr_t address);

/* By the running lane, or else by a copy. */
void coverage_access(uintptr_t address, size_t size, enum access access);
void coverage_end_block(void);
void coverage_end_launch(void);
void coverage_add_gaps(unsigned count);

/* A block did not run to its end, so any array may have been covered. */
void coverage_give_up(void);

#endif
