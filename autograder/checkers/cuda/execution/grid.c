/* Blocks, and the barriers within them. */
#include "grid.h"

#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/state/coverage.h"
#include "checkers/cuda/state/happens_before.h"
#include "lanes.h"
#include "undo.h"
#include "warp.h"

#include <sys/param.h>

enum {
    /* A block that polls for this long, and changes no memory, is waiting for something outside it.
     */
    MAX_IDLE_STEPS = 10000000,
    /* One that has run ahead of its turn is suspected of that much sooner. */
    MAX_EARLY_POLLS = 4096,
    SAMPLED_BLOCKS = 6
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

/* False if it seems to wait for a block with a lower number. */
static bool run_block(void)
{
    blockIdx = gpu_block_index(++gpu.block_serial);
    gpu.steps = gpu.steps_at_store = gpu.polls = 0;
    gpu.votes_cast = (struct labkit_votes){0};
    for (unsigned i = 0; i < gpu.threads; i++)
        gpu.lanes[i] = (struct lane){.number = i};
    shared_begin_block();
    order_begin_block();
    for (const struct lane *lane;;) {
        for (unsigned warp = 0; warp * WARP_SIZE < gpu.threads; warp++)
            warp_run(warp);
        const bool is_waiting = gpu.is_early && gpu.polls > MAX_EARLY_POLLS;
        if ((lane = first_lane(LANE_READY))) {
            if (is_waiting)
                return false;
            check_wait(lane);
            continue;
        }
        if ((lane = first_lane(LANE_AT_WARP_CALL)))
            warp_fail_call(lane);
        if (!(lane = first_lane(LANE_AT_BARRIER)))
            break;
        if (is_waiting)
            return false;
        open_barrier(lane);
    }
    counts_end_block();
    return true;
}

static uint64_t blocks_begun(void)
{
    return gpu.block_serial + 1 - gpu.first_serial;
}

static void begin_blocks(bool is_in_order)
{
    gpu.is_in_order = is_in_order;
    gpu.is_early = !is_in_order;
    gpu.first_serial = gpu.block_serial + 1;
    shared_begin_launch();
    order_begin_launch();
}

/* Some blocks go ahead of block 0, so that a result which needs them in order comes out wrong. But
 * a GPU does start them in order, and a look-back scan may count on that. So if one waits, what
 * they have done is undone. */
static void run_all_blocks(void)
{
    begin_blocks(gpu.blocks_to_run == 1);
    counts_save();
    undo_forget();
    while (blocks_begun() < gpu.blocks_to_run) {
        gpu.is_early = gpu.is_early && gpu_block_number(gpu.block_serial + 1) != 0;
        if (!run_block()) {
            lanes_reset();
            undo_stores();
            counts_restore();
            begin_blocks(true);
        }
    }
}

static void run_sample(void)
{
    while (blocks_begun() < gpu.blocks_to_run && gpu.sampling_steps > 0) {
        run_block();
        coverage_end_block();
        gpu.sampling_steps -= (long)gpu.steps;
    }
    if (blocks_begun() < gpu.blocks_to_run)
        coverage_give_up();
    coverage_end_launch();
}

const char *grid_run(const struct labkit_launch *launch, code_t code)
{
    gridDim = (struct triple){launch->grid[0], launch->grid[1], launch->grid[2]};
    blockDim = (struct triple){launch->block[0], launch->block[1], launch->block[2]};
    gpu.launch = launch;
    gpu.launched_at = code;
    gpu.blocks = (uint64_t)gridDim.x * gridDim.y * gridDim.z;
    const uint64_t sample = gpu.is_sampling ? SAMPLED_BLOCKS : 2 * (uint64_t)gpu.sampled_blocks;
    gpu.blocks_to_run = sample > 0 ? MIN(sample, gpu.blocks) : gpu.blocks;
    gpu.threads = blockDim.x * blockDim.y * blockDim.z;
    struct triple *index = gpu.thread_indices;
    for (unsigned z = 0; z < blockDim.z; z++)
        for (unsigned y = 0; y < blockDim.y; y++)
            for (unsigned x = 0; x < blockDim.x; x++)
                *index++ = (struct triple){x, y, z};
    gpu.why_abandoned = NULL;

    switch (_setjmp(gpu.interrupted)) {
    case LAUNCH_ABANDONED:
        lanes_reset();
        break;
    case BLOCK_CUT_SHORT:
        lanes_reset();
        coverage_give_up();
        gpu.sampling_steps -= (long)gpu.steps;
        if (blocks_begun() < gpu.blocks_to_run) /* The last block is still worth a try. */
            gpu.block_serial = gpu.first_serial + (uint32_t)gpu.blocks_to_run - 2;
        run_sample();
        break;
    default:
        if (gpu.is_sampling) {
            begin_blocks(true);
            run_sample();
        } else {
            run_all_blocks();
        }
    }
    if (!gpu.why_abandoned)
        counts_end_launch();
    undefined_end_launch();
    gpu.launch = NULL;
    return gpu.why_abandoned;
}
