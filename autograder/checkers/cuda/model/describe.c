/* Names threads, blocks and launches. */
#include "describe.h"

#include "grid.h"

/* Leaves out the dimensions that the shape does not use. */
static const char *describe_triple(struct triple value, const unsigned *shape)
{
    if (shape[2] != 1)
        return phrase_format("(%u, %u, %u)", value.x, value.y, value.z);
    return shape[1] != 1 ? phrase_format("(%u, %u)", value.x, value.y)
                         : phrase_format("%u", value.x);
}

const char *describe_block(uint32_t serial)
{
    return phrase_format("block %s", describe_triple(grid_block_index(serial), gpu.launch->grid));
}

const char *describe_thread_of(unsigned number, uint32_t block_serial)
{
    const unsigned *shape = gpu.launch->block;
    return phrase_format("thread %s of %s", describe_triple(grid_index(number, shape), shape),
                         describe_block(block_serial));
}

const char *describe_thread(unsigned number)
{
    return describe_thread_of(number, gpu.block_serial);
}

const char *describe_running(void)
{
    return gpu.lane ? describe_thread(gpu.lane->number) : "the host";
}

const char *describe_lanes(uint32_t mask)
{
    const char *list = "";
    for (uint64_t rest = mask; rest;) {
        const int first = __builtin_ctzll(rest);
        const int count = __builtin_ctzll(~(rest >> first));
        list = phrase_format("%s%s%d%s", list, *list ? ", " : "", first,
                             count > 1 ? phrase_format("-%d", first + count - 1) : "");
        rest = rest >> (first + count) << (first + count);
    }
    return list;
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
