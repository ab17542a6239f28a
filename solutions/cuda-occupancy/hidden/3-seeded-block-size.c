/* Task 3 on seeded kernels. The oracle fills an SM with blocks of every size. */
#include "generator.h"
#include "sm.h"
#include "tests/choices.h"

#include <stdbool.h>

TASK(3);
CHECKER(plain);

enum {
    TRIES = 120
};

static int warps_with(const struct gpu *gpu, const struct choice *choice, int size)
{
    const int bytes = choice->fixed_bytes + size * choice->thread_bytes;
    return fill_sm(gpu, (struct block){size, choice->registers, bytes}).warps;
}

static struct choice best_choice(const struct gpu *gpu, int registers, int fixed_bytes,
                                 int thread_bytes)
{
    struct choice choice = {gpu, registers, fixed_bytes, thread_bytes, 0, 0};
    for (int size = MOST_BLOCK_THREADS; size > 0; size -= WARP_THREADS) {
        const int warps = warps_with(gpu, &choice, size);
        if (warps > choice.warps) {
            choice.best_size = size;
            choice.warps = warps;
        }
    }
    return choice;
}

/* Whether another size could win if no shared memory were reserved or rounded up. Task 2 judges
 * those rules. fixed_bytes is a multiple of WARP_THREADS, so a granule of that rounds nothing. */
static bool is_close_call(const struct choice *choice)
{
    struct gpu ideal = *choice->gpu;
    ideal.reserved_bytes = 0;
    ideal.shared_granule = WARP_THREADS;
    for (int size = MOST_BLOCK_THREADS; size > 0; size -= WARP_THREADS) {
        const int warps = size == choice->best_size ? 0 : warps_with(&ideal, choice, size);
        if (warps > choice->warps ||
            (warps > 0 && warps == choice->warps && size > choice->best_size))
            return true;
    }
    return false;
}

TEST(size_for_registers, 5, "the best block size is found for any number of registers")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const int registers = 1 + (int)generator_below(&numbers, i % 3 ? 96 : 255);
        const struct choice choice = best_choice(GPUS[i % GPU_COUNT], registers, 0, 0);
        expect_choice(&choice);
    }
}

TEST(size_for_shared, 5, "the best block size is found for any need of shared memory")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const int registers = round_registers(&numbers);
        const int fixed_bytes = WARP_THREADS * (int)generator_below(&numbers, i % 5 ? 250 : 8000);
        const int thread_bytes = 1 + (int)generator_below(&numbers, i % 7 ? 300 : 1500);
        const struct choice choice =
            best_choice(GPUS[i % GPU_COUNT], registers, fixed_bytes, thread_bytes);
        if (!is_close_call(&choice))
            expect_choice(&choice);
    }
}
