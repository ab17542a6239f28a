/* Tasks 2 and 3. Works out how many blocks fit on an SM, and the best block size. */
#include "occupancy.h"

#include <limits.h>

static int round_up(int n, int to)
{
    return (n + to - 1) / to * to;
}

int block_warps(int threads)
{
    return (threads + 31) / 32;
}

int block_idle_lanes(int threads)
{
    return block_warps(threads) * 32 - threads;
}

struct occupancy occupancy_of(const struct gpu *gpu, struct block block)
{
    int w = block_warps(block.threads);
    int lim[4];
    lim[0] = block.threads > MOST_BLOCK_THREADS ? 0 : gpu->threads / 32 / w;
    lim[1] = gpu->blocks;
    int per_warp = round_up(block.registers * 32, REGISTER_GRANULE);
    lim[2] = SM_REGISTERS / SM_PARTITIONS / per_warp * SM_PARTITIONS / w;
    int bytes = round_up(block.shared_bytes + gpu->reserved_bytes, gpu->shared_granule);
    lim[3] = bytes == 0 ? INT_MAX : gpu->shared_bytes / bytes;

    struct occupancy o = {0};
    o.blocks = lim[0];
    for (int i = 1; i < 4; i++)
        if (lim[i] < o.blocks)
            o.blocks = lim[i];
    for (int i = 0; i < 4; i++)
        if (lim[i] == o.blocks)
            o.limiters |= 1u << i;
    o.warps = o.blocks * w;
    o.percent = 100.0 * o.warps / (gpu->threads / 32.0);
    return o;
}

int best_block_size(const struct gpu *gpu, int registers, int fixed_bytes, int thread_bytes)
{
    int best = 0, most = 0;
    for (int t = 32; t <= 1024; t += 32) {
        struct block b = {t, registers, fixed_bytes + thread_bytes * t};
        int warps = occupancy_of(gpu, b).warps;
        if (warps > 0 && warps >= most) {
            most = warps;
            best = t;
        }
    }
    return best;
}
