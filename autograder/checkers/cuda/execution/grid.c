/* Blocks, and the barriers within them. */
#include "grid.h"

#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/state/happens_before.h"
#include "lanes.h"
#include "warp.h"

/* A block that polls for this long, and changes no memory, is waiting for something outside it. */
enum {
    MAX_IDLE_STEPS = 10000000
};

static void check_wait(const struct lane *lane)
{
    if (gpu.steps - gpu.steps_at_store > MAX_IDLE_STEPS)
        fault_raise(FINDING_LIMIT,
                    "Endless loop. Here %s waits, and nothing in its block changes memory:\n%s"
                    "If it waits for a later block: a GPU need not start that one before this one "
                    "ends, and the checker never does.\n",
                    describe_thread(lane->number, gpu.block_serial), mark_line(lane->waits_at));
}

static _Noreturn void fail_barrier(const struct lane *waiting, const struct lane *other)
{
    unsigned count = 0;
    for (unsigned i = 0; i < gpu.threads; i++)
        count +=
            gpu.lanes[i].state == LANE_AT_BARRIER && gpu.lanes[i].waits_at == waiting->waits_at;
    fault_raise(FINDING_DEADLOCK,
                "Divergent barrier. Only %u of the block's %u threads reach this one:\n%s"
                "Meanwhile %s %sAll must reach the same barrier, so keep it out of any branch or "
                "loop that they take differently.\n",
                count, gpu.threads, mark_line(waiting->waits_at),
                describe_thread(other->number, gpu.block_serial),
                other->state == LANE_FINISHED
                    ? "skips it.\n"
                    : phrase_format("waits at another:\n%s", mark_line(other->waits_at)));
}

static const struct lane *first_lane(enum lane_state state)
{
    for (unsigned i = 0; i < gpu.threads; i++)
        if (gpu.lanes[i].state == state)
            return &gpu.lanes[i];
    return NULL;
}

static void open_barrier(const struct lane *first)
{
    for (unsigned i = 0; i < gpu.threads; i++) {
        const struct lane *lane = &gpu.lanes[i];
        if (lane->state == LANE_FINISHED ? !lane->returned : lane->waits_at != first->waits_at)
            fail_barrier(first, lane);
    }
    for (unsigned i = 0; i < gpu.threads; i++)
        if (gpu.lanes[i].state == LANE_AT_BARRIER)
            gpu.lanes[i].state = LANE_READY;
    gpu.votes_counted = gpu.votes_cast;
    gpu.votes_cast = (struct labkit_votes){0};
    order_barrier();
}

static void run_block(void)
{
    blockIdx = gpu_block_index(++gpu.block_serial);
    gpu.steps = gpu.steps_at_store = 0;
    for (unsigned i = 0; i < gpu.threads; i++)
        gpu.lanes[i] = (struct lane){.number = i};
    shared_begin_block();
    order_begin_block();
    for (const struct lane *lane;;) {
        for (unsigned warp = 0; warp * WARP_SIZE < gpu.threads; warp++)
            warp_run(warp);
        if ((lane = first_lane(LANE_READY))) {
            check_wait(lane);
            continue;
        }
        if ((lane = first_lane(LANE_AT_WARP_CALL)))
            warp_fail_call(lane);
        if (!(lane = first_lane(LANE_AT_BARRIER)))
            break;
        open_barrier(lane);
    }
    counts_end_block();
}

const char *grid_run(const struct labkit_launch *launch, code_t code)
{
    gridDim = (struct triple){launch->grid[0], launch->grid[1], launch->grid[2]};
    blockDim = (struct triple){launch->block[0], launch->block[1], launch->block[2]};
    gpu.launch = launch;
    gpu.launched_at = code;
    gpu.blocks = (uint64_t)gridDim.x * gridDim.y * gridDim.z;
    const uint64_t sample = 2 * (uint64_t)gpu.sampled_blocks;
    gpu.skipped_blocks = sample > 0 && sample < gpu.blocks ? gpu.blocks - sample : 0;
    gpu.threads = blockDim.x * blockDim.y * blockDim.z;
    gpu.first_serial = gpu.block_serial + 1;
    for (unsigned i = 0; i < gpu.threads; i++)
        gpu.thread_indices[i] = gpu_index(i, launch->block);
    gpu.votes_cast = (struct labkit_votes){0};
    gpu.why_abandoned = NULL;
    shared_begin_launch();
    order_begin_launch();

    if (_setjmp(gpu.abandoned) == 0) {
        for (uint64_t left = gpu.blocks - gpu.skipped_blocks; left > 0; left--)
            run_block();
        counts_end_launch();
    } else {
        lanes_reset();
    }
    undefined_end_launch();
    gpu.launch = NULL;
    return gpu.why_abandoned;
}
