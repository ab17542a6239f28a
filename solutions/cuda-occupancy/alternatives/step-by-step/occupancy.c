/* A calculator that plays the SM: it hands out resources, a block at a time, until one runs out. */
#include "occupancy.h"

#include <stdbool.h>

struct spare {
    int threads;
    int blocks;
    int shared_bytes;
    int registers[SM_PARTITIONS];
};

static int granules(int amount, int granule)
{
    return amount / granule + (amount % granule != 0);
}

int block_warps(int threads)
{
    return granules(threads, WARP_THREADS);
}

int block_idle_lanes(int threads)
{
    return (WARP_THREADS - threads % WARP_THREADS) % WARP_THREADS;
}

static bool seat_warp(struct spare *spare, int registers)
{
    for (int i = 0; i < SM_PARTITIONS; i++) {
        if (spare->registers[i] >= registers) {
            spare->registers[i] -= registers;
            return true;
        }
    }
    return false;
}

/* Takes what one block needs, and returns the limiters that fell short. */
static unsigned seat_block(const struct gpu *gpu, struct spare *spare, struct block block)
{
    const int registers =
        granules(block.registers * WARP_THREADS, REGISTER_GRANULE) * REGISTER_GRANULE;
    unsigned limiters = 0;
    for (int warp = 0; warp < block_warps(block.threads); warp++) {
        spare->threads -= WARP_THREADS;
        if (!seat_warp(spare, registers))
            limiters |= BY_REGISTERS;
    }
    spare->shared_bytes -= granules(block.shared_bytes + gpu->reserved_bytes, gpu->shared_granule) *
                           gpu->shared_granule;
    if (spare->threads < 0 || block.threads > MOST_BLOCK_THREADS)
        limiters |= BY_THREADS;
    if (--spare->blocks < 0)
        limiters |= BY_BLOCKS;
    if (spare->shared_bytes < 0)
        limiters |= BY_SHARED;
    return limiters;
}

struct occupancy occupancy_of(const struct gpu *gpu, struct block block)
{
    struct spare spare = {gpu->threads, gpu->blocks, gpu->shared_bytes, {0}};
    for (int i = 0; i < SM_PARTITIONS; i++)
        spare.registers[i] = SM_REGISTERS / SM_PARTITIONS;
    struct occupancy result = {0};
    while ((result.limiters = seat_block(gpu, &spare, block)) == 0) {
        result.blocks++;
        result.warps += block_warps(block.threads);
    }
    result.percent = (float)(result.warps * WARP_THREADS) / (float)gpu->threads * 100;
    return result;
}

int best_block_size(const struct gpu *gpu, int registers, int fixed_bytes, int thread_bytes)
{
    int best = 0;
    double highest = 0;
    for (int threads = WARP_THREADS; threads <= MOST_BLOCK_THREADS; threads += WARP_THREADS) {
        const struct occupancy fit = occupancy_of(
            gpu, (struct block){threads, registers, fixed_bytes + thread_bytes * threads});
        if (fit.blocks > 0 && fit.percent >= highest) {
            best = threads;
            highest = fit.percent;
        }
    }
    return best;
}
