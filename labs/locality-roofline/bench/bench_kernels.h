/* What bench.c times, and the data that it runs on. You need not change this. */
#ifndef BENCH_KERNELS_H
#define BENCH_KERNELS_H

#include <stddef.h>

/* Every kernel reads the first block and writes the second, whole or cut into four arrays. */
struct blocks {
    double *input; /* Freeing this frees both. */
    double *output;
    size_t cells;  /* In a block. */
    size_t length; /* Of an array. */
};

/* Makes the blocks, larger than the last cache if it can, and says how large. Call it first. */
struct blocks allocate_blocks(void);

/* The roofs. only_arithmetic does 4 operations for each chain in each round. */
enum {
    CHAINS = 7,
    ROUNDS = 4000000
};
void only_arithmetic(void *unused);
void stream_one(void *unused);
void stream_four(void *unused);

void three_loops(void *unused);
void three_loops_on_element_0(void *unused);
void three_loops_without_arithmetic(void *unused);
void your_combine(void *unused);

/* The rest take the address of a shape. */
struct shape {
    size_t rows;
    size_t columns;
};
void naive_sums(void *argument);
void your_sums(void *argument);
void naive_transpose(void *argument);
void your_transpose(void *argument);
void naive_sweep(void *argument);
void your_sweep(void *argument);

#endif
