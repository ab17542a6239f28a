/* The counts, kept for each place in the code. */
#ifndef LABKIT_CUDA_COUNTS_H
#define LABKIT_CUDA_COUNTS_H

#include "checkers/cuda/kernels.h"
#include "hardware.h"

/* One event of the active lanes of a warp. */
struct instruction {
    uint64_t key;
    unsigned warp;
    uint32_t active;
    uintptr_t addresses[WARP_SIZE];
};

struct counted_site {
    code_t code;
    const char *kernel;
    code_t kernel_code;
    struct kernel_counts counts;

    /* The first of its costliest instructions. */
    long worst_cost;
    struct request worst;
    char *worst_warp;
};

void counts_step(const struct instruction *instruction, bool splits);
void counts_request(const struct instruction *instruction);
void counts_end_block(void);
void counts_end_launch(long blocks);

/* NULL after the last. */
const struct counted_site *counts_site(size_t index);

void counts_add(struct kernel_counts *sum, const struct kernel_counts *more);

#endif
