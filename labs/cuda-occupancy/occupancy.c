/* Tasks 2 and 3. occupancy.h gives the rules. */
#include "occupancy.h"

int block_warps(int threads)
{
    /* TODO(task 2): a warp cannot be shared between blocks. */
    (void)threads;
    return 0;
}

int block_idle_lanes(int threads)
{
    /* TODO(task 2): what is left of the last warp. */
    (void)threads;
    return 0;
}

struct occupancy occupancy_of(const struct gpu *gpu, struct block block)
{
    /* TODO(task 2): find how many blocks each of the four limits would allow by itself. The tests
     * take threads and blocks first, then registers, then shared memory. */
    (void)gpu;
    (void)block;
    return (struct occupancy){0};
}

int best_block_size(const struct gpu *gpu, int registers, int fixed_bytes, int thread_bytes)
{
    /* TODO(task 3): ask your calculator. */
    (void)gpu;
    (void)registers;
    (void)fixed_bytes;
    (void)thread_bytes;
    return 0;
}
