/* The oracle of tasks 2 and 3: an SM that hands out warps and granules until a block finds no room.
 */
#ifndef SM_H
#define SM_H

#include "generator.h"
#include "occupancy.h"

/* What is left. Below 0, more has been given out than there was. */
struct sm {
    int threads;
    int blocks;
    int registers[SM_PARTITIONS];
    int shared_bytes;
};

static inline void take_granules(int *left, int wanted, int granule)
{
    for (int given = 0; given < wanted; given += granule)
        *left -= granule;
}

/* Returns the limiters that had no room for the block. A warp goes to the emptiest partition. */
static inline unsigned place_block(struct sm *sm, const struct gpu *gpu, struct block block)
{
    unsigned limiters = 0;
    for (int placed = 0; placed < block.threads; placed += WARP_THREADS) {
        int *emptiest = sm->registers;
        for (int i = 1; i < SM_PARTITIONS; i++)
            if (sm->registers[i] > *emptiest)
                emptiest = &sm->registers[i];
        take_granules(emptiest, WARP_THREADS * block.registers, REGISTER_GRANULE);
        if (*emptiest < 0)
            limiters |= BY_REGISTERS;
        sm->threads -= WARP_THREADS;
    }
    if (sm->threads < 0 || block.threads > MOST_BLOCK_THREADS)
        limiters |= BY_THREADS;
    if (--sm->blocks < 0)
        limiters |= BY_BLOCKS;
    take_granules(&sm->shared_bytes, block.shared_bytes + gpu->reserved_bytes, gpu->shared_granule);
    if (sm->shared_bytes < 0)
        limiters |= BY_SHARED;
    return limiters;
}

static inline struct occupancy fill_sm(const struct gpu *gpu, struct block block)
{
    struct sm sm = {gpu->threads, gpu->blocks, {0}, gpu->shared_bytes};
    for (int i = 0; i < SM_PARTITIONS; i++)
        sm.registers[i] = SM_REGISTERS / SM_PARTITIONS;
    struct occupancy held = {0};
    while ((held.limiters = place_block(&sm, gpu, block)) == 0) {
        const int lanes = gpu->threads - sm.threads;
        held.blocks++;
        held.warps = lanes / WARP_THREADS;
        held.percent = 100.0 * lanes / gpu->threads;
    }
    return held;
}

/* A power of two, for which granules and partitions make no difference. */
static inline int round_registers(struct generator *numbers)
{
    return 16 << generator_below(numbers, 4);
}

#endif
