/* What one streaming multiprocessor (SM) has to give out, on four GPUs. */
#ifndef GPUS_H
#define GPUS_H

/* The same on all four. */
enum {
    WARP_THREADS = 32,
    MOST_BLOCK_THREADS = 1024,
    SM_REGISTERS = 65536,
    SM_PARTITIONS = 4,
    REGISTER_GRANULE = 256
};

struct gpu {
    const char *name;
    int capability; /* As in nvcc -arch=sm_90. */
    int threads;
    int blocks;
    int shared_bytes;
    int reserved_bytes; /* Shared memory that CUDA itself takes for each block. */
    int shared_granule;
};

static const struct gpu T4 = {"T4", 75, 1024, 16, 64 * 1024, 0, 256};
static const struct gpu A100 = {"A100", 80, 2048, 32, 164 * 1024, 1024, 128};
static const struct gpu RTX_4090 = {"RTX 4090", 89, 1536, 24, 100 * 1024, 1024, 128};
static const struct gpu H100 = {"H100", 90, 2048, 32, 228 * 1024, 1024, 128};

static const struct gpu *const GPUS[] = {&T4, &A100, &RTX_4090, &H100};

enum {
    GPU_COUNT = sizeof GPUS / sizeof GPUS[0]
};

#endif
