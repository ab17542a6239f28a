/* Task 2 on seeded blocks, one limit at a time. Each test keeps clear of the rules that the others
 * judge, so that a calculator that lacks one rule keeps the points for the rest. */
#include "generator.h"
#include "sm.h"
#include "tests/examples.h"

#include <stdbool.h>

TASK(2);
CHECKER(plain);

enum {
    TRIES = 600,
    MAX_THREADS = 4096,
    FEW_REGISTERS = 8 /* Too few ever to be a limiter. */
};

static int up_to(struct generator *numbers, int most)
{
    return 1 + (int)generator_below(numbers, (uint32_t)most);
}

/* Small blocks come often, since many of them fit and so every rounding shows. */
static int any_threads(struct generator *numbers)
{
    return up_to(numbers, MOST_BLOCK_THREADS >> generator_below(numbers, 5));
}

static int any_whole_warps(struct generator *numbers)
{
    return WARP_THREADS *
           up_to(numbers, MOST_BLOCK_THREADS / WARP_THREADS >> generator_below(numbers, 5));
}

/* Near an equal share of the SM, where the granules and the reserved bytes decide. */
static int any_shared_bytes(struct generator *numbers, const struct gpu *gpu)
{
    const int share = gpu->shared_bytes / up_to(numbers, gpu->blocks) - gpu->reserved_bytes;
    return share + gpu->shared_granule - up_to(numbers, 2 * gpu->shared_granule);
}

static void expect_block(const struct gpu *gpu, struct block block)
{
    expect_example(&(struct example){gpu, block, fill_sm(gpu, block), "See occupancy.h."});
}

static void expect_if_only_limiter(const struct gpu *gpu, struct block block, enum limiter limiter)
{
    if (fill_sm(gpu, block).limiters == limiter)
        expect_block(gpu, block);
}

TEST(whole_warps, 5, "a block of any size takes whole warps")
{
    int warps = 0;
    int idle = 0;
    for (int threads = 1; threads <= MAX_THREADS; threads++) {
        if (idle == 0) {
            warps++;
            idle = WARP_THREADS;
        }
        idle--;
        check_trying("asking about a block of %d threads", threads);
        CHECK(block_warps(threads) == warps && block_idle_lanes(threads) == idle,
              "Expected %d warp(s) and %d idle lane(s), but got %d and %d.", warps, idle,
              block_warps(threads), block_idle_lanes(threads));
    }
}

TEST(threads_and_blocks, 7, "warps and places limit blocks of any size")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const int threads = i % 5 ? any_threads(&numbers) : up_to(&numbers, MAX_THREADS);
        expect_block(GPUS[i % GPU_COUNT], (struct block){threads, FEW_REGISTERS, 0});
    }
}

TEST(register_limit, 9, "any number of registers is allocated correctly")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct block block = {any_threads(&numbers), 1 + i % 255, 0};
        expect_if_only_limiter(GPUS[i % GPU_COUNT], block, BY_REGISTERS);
    }
}

TEST(shared_limit, 8, "any amount of shared memory is allocated correctly")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct gpu *gpu = GPUS[i % GPU_COUNT];
        const int bytes = any_shared_bytes(&numbers, gpu);
        const struct block block = {any_whole_warps(&numbers), FEW_REGISTERS, bytes};
        expect_if_only_limiter(gpu, block, BY_SHARED);
    }
}

/* Whether the granules of shared memory, or its reserved bytes, make a difference. */
static bool is_close_call(const struct gpu *gpu, struct block block)
{
    const struct occupancy exact = fill_sm(gpu, block);
    return (exact.limiters & BY_SHARED) &&
           (exact.blocks + 1L) * block.shared_bytes <= gpu->shared_bytes;
}

TEST(all_limits, 6, "the tightest limit decides for any block, and all that tie are named")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct gpu *gpu = GPUS[i % GPU_COUNT];
        struct block block;
        block.threads = any_whole_warps(&numbers);
        block.registers = round_registers(&numbers);
        block.shared_bytes = up_to(&numbers, gpu->shared_bytes >> generator_below(&numbers, 5));
        /* Only blocks of one warp run out of places before they run out of threads. */
        if (block.threads > WARP_THREADS && !is_close_call(gpu, block))
            expect_block(gpu, block);
    }
}
