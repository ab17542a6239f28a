/* Task 3 on seeded kernels. The oracle fills an SM with blocks of every size. */
#include "generator.h"
#include "sm.h"
#include "tests/choices.h"

TASK(3);
CHECKER(plain);

enum {
    TRIES = 120
};

static void expect_best(const struct gpu *gpu, int registers, int fixed_bytes, int thread_bytes)
{
    struct choice choice = {gpu, registers, fixed_bytes, thread_bytes, 0, 0};
    for (int size = WARP_THREADS; size <= MOST_BLOCK_THREADS; size += WARP_THREADS) {
        const struct block block = {size, registers, fixed_bytes + size * thread_bytes};
        const int warps = fill_sm(gpu, block).warps;
        if (warps > 0 && warps >= choice.warps) {
            choice.best_size = size;
            choice.warps = warps;
        }
    }
    expect_choice(&choice);
}

TEST(seeded_size_for_registers, 5, "the best block size is found for any number of registers")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++)
        expect_best(GPUS[i % GPU_COUNT], 1 + (int)generator_below(&numbers, i % 3 ? 96 : 255), 0,
                    0);
}

TEST(seeded_size_for_shared, 5, "the best block size is found for any need of shared memory")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const int registers = 1 + (int)generator_below(&numbers, 80);
        const int fixed_bytes = (int)generator_below(&numbers, i % 5 ? 8000 : 250000);
        const int thread_bytes = (int)generator_below(&numbers, i % 7 ? 300 : 1500);
        expect_best(GPUS[i % GPU_COUNT], registers, fixed_bytes, thread_bytes);
    }
}
