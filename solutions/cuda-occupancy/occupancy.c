/* The occupancy calculator: what each limit allows by itself, then the least of them. */
#include "occupancy.h"

#include <limits.h>

static int round_up(int amount, int granule)
{
    return (amount + granule - 1) / granule * granule;
}

static int smaller(int left, int right)
{
    return left < right ? left : right;
}

int block_warps(int threads)
{
    return round_up(threads, WARP_THREADS) / WARP_THREADS;
}

int block_idle_lanes(int threads)
{
    return round_up(threads, WARP_THREADS) - threads;
}

static int blocks_by_threads(const struct gpu *gpu, struct block block)
{
    if (block.threads > MOST_BLOCK_THREADS)
        return 0;
    return gpu->threads / round_up(block.threads, WARP_THREADS);
}

/* What is left over in one partition is no use to another, so warps are counted for one first. */
static int blocks_by_registers(struct block block)
{
    const int for_warp = round_up(block.registers * WARP_THREADS, REGISTER_GRANULE);
    const int warps = SM_REGISTERS / SM_PARTITIONS / for_warp * SM_PARTITIONS;
    return warps / block_warps(block.threads);
}

static int blocks_by_shared(const struct gpu *gpu, struct block block)
{
    const int bytes = round_up(block.shared_bytes + gpu->reserved_bytes, gpu->shared_granule);
    return bytes == 0 ? INT_MAX : gpu->shared_bytes / bytes;
}

struct occupancy occupancy_of(const struct gpu *gpu, struct block block)
{
    const int by_threads = blocks_by_threads(gpu, block);
    const int by_registers = blocks_by_registers(block);
    const int by_shared = blocks_by_shared(gpu, block);
    const int blocks = smaller(smaller(by_threads, gpu->blocks), smaller(by_registers, by_shared));
    const int warps = blocks * block_warps(block.threads);

    unsigned limiters = 0;
    if (by_threads == blocks)
        limiters |= BY_THREADS;
    if (gpu->blocks == blocks)
        limiters |= BY_BLOCKS;
    if (by_registers == blocks)
        limiters |= BY_REGISTERS;
    if (by_shared == blocks)
        limiters |= BY_SHARED;
    return (struct occupancy){blocks, warps, 100.0 * warps * WARP_THREADS / gpu->threads, limiters};
}

/* Occupancy rises and falls many times as the block grows, so every size has to be tried. */
int best_block_size(const struct gpu *gpu, int registers, int fixed_bytes, int thread_bytes)
{
    int best = 0;
    int most_warps = 0;
    for (int threads = MOST_BLOCK_THREADS; threads > 0; threads -= WARP_THREADS) {
        const struct block block = {threads, registers, fixed_bytes + threads * thread_bytes};
        const int warps = occupancy_of(gpu, block).warps;
        if (warps > most_warps) {
            best = threads;
            most_warps = warps;
        }
    }
    return best;
}
