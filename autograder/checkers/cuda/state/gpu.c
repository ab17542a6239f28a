/* The coordinates and names of threads, blocks and launches. */
#include "gpu.h"

struct gpu gpu;
struct triple threadIdx, blockIdx, blockDim, gridDim;
const int warpSize = WARP_SIZE;

/* The coordinates of the thing with that number, when x counts fastest. */
static struct triple gpu_index(uint64_t number, const unsigned *shape)
{
    return (struct triple){(unsigned)(number % shape[0]), (unsigned)(number / shape[0] % shape[1]),
                           (unsigned)(number / shape[0] / shape[1])};
}

uint64_t gpu_block_number(uint32_t serial)
{
    if (gpu.is_unchecked)
        return gpu.unchecked_block;
    if (serial - gpu.first_picked < gpu.picked_count)
        return gpu.picked[serial - gpu.first_picked];
    const uint64_t last = gpu.blocks_to_run - 1;
    uint64_t place = serial - gpu.first_serial;
    if (!gpu.is_in_order)
        place = place == 0 ? 1 : place == 1 && last > 1 ? last : place <= 2 ? 0 : place - 1;
    if (gpu.blocks_to_run == gpu.blocks)
        return place;
    if (gpu.is_sampling)
        return (uint64_t)((__uint128_t)place * (gpu.blocks - 1) / last);
    return place < gpu.sampled_blocks ? place : place + gpu.blocks - gpu.blocks_to_run;
}

struct triple gpu_block_index(uint32_t serial)
{
    return gpu_index(gpu_block_number(serial), gpu.launch->grid);
}

void gpu_abandon(const char *why)
{
    gpu.why_abandoned = why;
    gpu.lane->fiber->paused_at = __builtin_frame_address(0);
    _longjmp(gpu.interrupted, LAUNCH_ABANDONED);
}

/* Leaves out the dimensions that the shape does not use. */
static const char *describe_triple(struct triple value, const unsigned *shape)
{
    if (shape[2] != 1)
        return phrase_format("(%u, %u, %u)", value.x, value.y, value.z);
    return shape[1] != 1 ? phrase_format("(%u, %u)", value.x, value.y)
                         : phrase_format("%u", value.x);
}

const char *describe_block_number(uint64_t number)
{
    const unsigned grid[] = {gridDim.x, gridDim.y, gridDim.z};
    return phrase_format("block %s", describe_triple(gpu_index(number, grid), grid));
}

const char *describe_block(uint32_t serial)
{
    return describe_block_number(gpu_block_number(serial));
}

const char *describe_thread(unsigned number, uint32_t block_serial)
{
    const unsigned *shape = gpu.launch->block;
    return phrase_format("thread %s of %s", describe_triple(gpu_index(number, shape), shape),
                         describe_block(block_serial));
}

const char *describe_running(void)
{
    return gpu.lane ? describe_thread(gpu.lane->number, gpu.block_serial) : "the host";
}

const char *describe_launch(const struct labkit_launch *launch)
{
    const unsigned *grid = launch->grid;
    const unsigned *block = launch->block;
    return phrase_format("%s<<<%s, %s%s>>>", launch->name,
                         describe_triple((struct triple){grid[0], grid[1], grid[2]}, grid),
                         describe_triple((struct triple){block[0], block[1], block[2]}, block),
                         launch->shared_bytes > 0 ? phrase_format(", %zu", launch->shared_bytes)
                                                  : "");
}

long gpu_ticks(void)
{
    long latest = 0;
    for (unsigned warp = 0; warp * WARP_SIZE < gpu.threads; warp++)
        latest = gpu.ticks[warp] > latest ? gpu.ticks[warp] : latest;
    return latest;
}
