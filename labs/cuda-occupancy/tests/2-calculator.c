/* Task 2, one limit at a time. */
#include "examples.h"
#include "generator.h"

TASK(2);
CHECKER(plain);

static void expect_examples(const struct example *example)
{
    for (; example->gpu; example++)
        expect_example(example);
}

TEST(whole_warps, 5, "a block takes whole warps, and may leave lanes idle")
{
    static const struct {
        int threads, warps, idle;
    } blocks[] = {{50, 2, 14},    {32, 1, 0},    {1, 1, 31},    {33, 2, 31},    {255, 8, 1},
                  {1000, 32, 24}, {1024, 32, 0}, {2304, 72, 0}, {4095, 128, 1}, {4096, 128, 0}};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        check_trying("asking about a block of %d threads", blocks[i].threads);
        const int warps = block_warps(blocks[i].threads);
        CHECK(warps == blocks[i].warps,
              "Expected block_warps to give %d, but got %d.\n"
              "Even one thread needs a warp, but a full warp needs no second.",
              blocks[i].warps, warps);
        const int idle = block_idle_lanes(blocks[i].threads);
        CHECK(idle == blocks[i].idle,
              "Expected block_idle_lanes to give %d, but got %d.\n"
              "How many lanes do its warps have, and how many of those have a thread?",
              blocks[i].idle, idle);
    }
}

TEST(threads_and_blocks, 7, "an SM holds only so many warps, and so many blocks")
{
    expect_examples(BY_SIZE);
}

TEST(register_limit, 9, "registers go to warps, in granules, from one partition")
{
    expect_examples(BY_REGISTER_COUNT);
}

TEST(shared_limit, 8, "shared memory goes to blocks, in granules, with some reserved")
{
    expect_examples(BY_SHARED_BYTES);
}

TEST(all_limits, 6, "the tightest limit decides, and all that tie are named")
{
    expect_examples(BY_EVERYTHING);

    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 2000; trial++) {
        const struct gpu *gpu = GPUS[generator_below(&numbers, GPU_COUNT)];
        struct block block;
        block.threads = 1 + (int)generator_below(&numbers, MOST_BLOCK_THREADS);
        block.registers = 1 + (int)generator_below(&numbers, 64);
        block.shared_bytes = (int)generator_below(&numbers, 48 * 1024);
        const struct occupancy got = ask(gpu, block);
        CHECK(got.blocks >= 1 && got.limiters != 0,
              "Every GPU has room for one such block, and something limits it.\n"
              "Got blocks = %d, limited by %s.",
              got.blocks, limiter_names(got.limiters).text);
        const long threads = (long)got.blocks * block.threads;
        const long registers = threads * block.registers;
        const long bytes = (long)got.blocks * block.shared_bytes;
        CHECK(threads <= gpu->threads && registers <= SM_REGISTERS && bytes <= gpu->shared_bytes,
              "Got blocks = %d. Those need %ld threads, %ld registers and %ld shared bytes,\n"
              "but the SM has %d, %d and %d.",
              got.blocks, threads, registers, bytes, gpu->threads, SM_REGISTERS, gpu->shared_bytes);
    }
}
