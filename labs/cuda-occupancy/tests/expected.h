/* The values that tasks 2 and 3 are judged by. They agree with the CUDA Toolkit's calculator. */
#ifndef EXPECTED_H
#define EXPECTED_H

#include "occupancy.h"

/* Each table ends with a row that has no GPU. */
struct example {
    const struct gpu *gpu;
    struct block block;
    struct occupancy expected;
    const char *lesson;
};

static const struct example BY_SIZE[] = {
    {&H100,
     {256, 16, 0},
     {8, 64, 100, BY_THREADS},
     "How many such blocks have room for their threads?"},
    {&H100, {1024, 16, 0}, {2, 64, 100, BY_THREADS}, "1,024 threads are allowed."},
    {&H100, {768, 16, 0}, {2, 48, 75, BY_THREADS}, "Only whole blocks count."},
    {&H100, {32, 16, 0}, {32, 32, 50, BY_BLOCKS}, "Each block takes a place."},
    {&H100,
     {64, 16, 0},
     {32, 64, 100, BY_THREADS | BY_BLOCKS},
     "Name every limiter that is reached."},
    {&H100, {200, 16, 0}, {9, 63, 98.4, BY_THREADS}, "A block takes whole warps."},
    {&H100, {65, 16, 0}, {21, 63, 98.4, BY_THREADS}, "A block takes whole warps."},
    {&H100, {50, 16, 0}, {32, 64, 100, BY_THREADS | BY_BLOCKS}, "A block takes whole warps."},
    {&H100, {1, 16, 0}, {32, 32, 50, BY_BLOCKS}, "A block takes whole warps."},
    {&A100, {673, 16, 0}, {2, 44, 68.8, BY_THREADS}, "A block takes whole warps."},
    {&RTX_4090, {1024, 16, 0}, {1, 32, 66.7, BY_THREADS}, "Use this GPU's own figures."},
    {&RTX_4090, {32, 16, 0}, {24, 24, 50, BY_BLOCKS}, "Use this GPU's own figures."},
    {&RTX_4090, {97, 16, 0}, {12, 48, 100, BY_THREADS}, "A block takes whole warps."},
    {&T4, {32, 16, 0}, {16, 16, 50, BY_BLOCKS}, "Use this GPU's own figures."},
    {&T4, {340, 16, 0}, {2, 22, 68.8, BY_THREADS}, "A block takes whole warps."},
    {&H100, {1025, 16, 0}, {0, 0, 0, BY_THREADS}, "How many threads may a block have?"},
    {&H100, {48 * 48, 1, 0}, {0, 0, 0, BY_THREADS}, "How many threads may a block have?"},
    {&T4, {4096, 1, 0}, {0, 0, 0, BY_THREADS}, "How many threads may a block have?"},
    {0}};

static const struct example BY_REGISTER_COUNT[] = {
    {&H100,
     {256, 64, 0},
     {4, 32, 50, BY_REGISTERS},
     "How many warps have room for their registers?"},
    {&H100,
     {1024, 32, 0},
     {2, 64, 100, BY_THREADS | BY_REGISTERS},
     "Name every limiter that is reached."},
    {&H100, {1024, 33, 0}, {1, 32, 50, BY_REGISTERS}, "Registers come in granules."},
    {&H100,
     {32, 128, 0},
     {16, 16, 25, BY_REGISTERS},
     "128 registers allow 4 warps in each partition."},
    {&H100, {128, 41, 0}, {10, 40, 62.5, BY_REGISTERS}, "Registers come in granules."},
    {&H100, {256, 33, 0}, {6, 48, 75, BY_REGISTERS}, "Registers come in granules."},
    {&A100, {128, 73, 0}, {6, 24, 37.5, BY_REGISTERS}, "Registers come in granules."},
    {&H100, {64, 40, 0}, {24, 48, 75, BY_REGISTERS}, "A warp's registers lie in one partition."},
    {&H100, {32, 136, 0}, {12, 12, 18.8, BY_REGISTERS}, "A warp's registers lie in one partition."},
    {&RTX_4090,
     {96, 88, 0},
     {6, 18, 37.5, BY_REGISTERS},
     "A warp's registers lie in one partition."},
    {&T4, {32, 200, 0}, {8, 8, 25, BY_REGISTERS}, "A warp's registers lie in one partition."},
    {&H100, {50, 128, 0}, {8, 16, 25, BY_REGISTERS}, "Idle lanes get registers too."},
    {&A100, {100, 255, 0}, {2, 8, 12.5, BY_REGISTERS}, "Idle lanes get registers too."},
    {&H100,
     {160, 64, 0},
     {6, 30, 46.9, BY_REGISTERS},
     "A block's warps may lie in different partitions."},
    {&H100, {1024, 65, 0}, {0, 0, 0, BY_REGISTERS}, "Not even one block has room."},
    {&H100, {800, 80, 0}, {0, 0, 0, BY_REGISTERS}, "A warp's registers lie in one partition."},
    {0}};

static const struct example BY_SHARED_BYTES[] = {
    {&T4,
     {64, 16, 16384},
     {4, 8, 25, BY_SHARED},
     "How many blocks have room for their shared memory?"},
    {&H100, {128, 16, 40000}, {5, 20, 31.2, BY_SHARED}, "Only whole blocks count."},
    {&H100, {64, 16, 12288}, {17, 34, 53.1, BY_SHARED}, "CUDA reserves some for each block."},
    {&A100, {128, 16, 41984}, {3, 12, 18.8, BY_SHARED}, "CUDA reserves some for each block."},
    {&RTX_4090, {128, 16, 10240}, {9, 36, 75, BY_SHARED}, "CUDA reserves some for each block."},
    {&H100, {128, 16, 45568}, {5, 20, 31.2, BY_SHARED}, "Shared memory comes in granules."},
    {&H100, {128, 16, 45569}, {4, 16, 25, BY_SHARED}, "Shared memory comes in granules."},
    {&RTX_4090, {256, 16, 33024}, {3, 24, 50, BY_SHARED}, "Shared memory comes in granules."},
    {&RTX_4090, {256, 16, 33025}, {2, 16, 33.3, BY_SHARED}, "Shared memory comes in granules."},
    {&T4, {128, 16, 21760}, {3, 12, 37.5, BY_SHARED}, "Use this GPU's own figures."},
    {&T4, {128, 16, 21761}, {2, 8, 25, BY_SHARED}, "Shared memory comes in granules."},
    {&T4, {32, 16, 4900}, {12, 12, 37.5, BY_SHARED}, "A T4's granule is larger."},
    {&T4, {256, 16, 0}, {4, 32, 100, BY_THREADS}, "A T4 reserves nothing."},
    {&T4, {256, 16, 65536}, {1, 8, 25, BY_SHARED}, "A T4 reserves nothing."},
    {&H100,
     {256, 16, 227 * 1024},
     {1, 8, 12.5, BY_SHARED},
     "One block may take all that there is."},
    {&H100, {256, 16, 227 * 1024 + 1}, {0, 0, 0, BY_SHARED}, "CUDA reserves some for each block."},
    {0}};

static const struct example BY_EVERYTHING[] = {
    {&H100, {256, 48, 20000}, {5, 40, 62.5, BY_REGISTERS}, "The least of the four decides."},
    {&RTX_4090, {256, 48, 20000}, {4, 32, 66.7, BY_SHARED}, "The least of the four decides."},
    {&H100, {128, 32, 35904}, {6, 24, 37.5, BY_SHARED}, "The least of the four decides."},
    {&A100,
     {192, 56, 26000},
     {6, 36, 56.2, BY_REGISTERS | BY_SHARED},
     "Name every limiter that is reached."},
    {&H100,
     {64, 32, 6272},
     {32, 64, 100, BY_THREADS | BY_BLOCKS | BY_REGISTERS | BY_SHARED},
     "Name every limiter that is reached."},
    {&H100, {64, 32, 6273}, {31, 62, 96.9, BY_SHARED}, "Shared memory comes in granules."},
    {&T4,
     {64, 64, 4096},
     {16, 32, 100, BY_THREADS | BY_BLOCKS | BY_REGISTERS | BY_SHARED},
     "Name every limiter that is reached."},
    {&RTX_4090,
     {64, 40, 3200},
     {24, 48, 100, BY_THREADS | BY_BLOCKS | BY_REGISTERS | BY_SHARED},
     "Name every limiter that is reached."},
    {&RTX_4090, {33, 41, 3201}, {20, 40, 83.3, BY_REGISTERS}, "Registers come in granules."},
    {&A100,
     {333, 37, 33333},
     {4, 44, 68.8, BY_REGISTERS | BY_SHARED},
     "A block takes whole warps."},
    {&T4,
     {999, 64, 1},
     {1, 32, 100, BY_THREADS | BY_REGISTERS},
     "Name every limiter that is reached."},
    {&A100,
     {2048, 255, 2000000},
     {0, 0, 0, BY_THREADS | BY_REGISTERS | BY_SHARED},
     "Name every limiter that is reached."},
    {0}};

struct choice {
    const struct gpu *gpu;
    int registers;
    int fixed_bytes;
    int thread_bytes;
    int best_size;
    int warps;
};

static const struct choice WITHOUT_SHARED[] = {
    {&H100, 32, 0, 0, 1024, 64}, {&RTX_4090, 32, 0, 0, 768, 48}, {&H100, 40, 0, 0, 768, 48},
    {&H100, 48, 0, 0, 640, 40},  {&A100, 56, 0, 0, 576, 36},     {&H100, 72, 0, 0, 896, 28},
    {&T4, 90, 0, 0, 640, 20},    {&RTX_4090, 41, 0, 0, 640, 40}, {&A100, 168, 0, 0, 384, 12},
    {&H100, 255, 0, 0, 256, 8},  {&A100, 1, 0, 0, 1024, 64},     {0},
};

static const struct choice WITH_SHARED[] = {
    {&H100, 32, 100000, 0, 1024, 64},
    {&H100, 32, 0, 128, 896, 56},
    {&A100, 32, 4096, 100, 768, 48},
    {&RTX_4090, 40, 2000, 72, 640, 40},
    {&T4, 32, 1000, 200, 320, 10},
    {&H100, 40, 512, 150, 768, 48},
    {&A100, 24, 0, 90, 608, 57},
    {&RTX_4090, 64, 30000, 16, 1024, 32},
    {&T4, 32, 0, 2048, 32, 1},
    {&T4, 32, 65000, 32, 0, 0},
    {&RTX_4090, 32, 102400, 0, 0, 0},
    {&H100, 32, 2000000, 2048, 0, 0},
    {0},
};

#endif
