/* Blocks, and the barriers within them. */
#include "grid.h"

#include "checkers/cuda/kernels.h"
#include "counts.h"
#include "describe.h"
#include "lanes.h"
#include "meetings.h"
#include "order.h"
#include "shared.h"
#include "undefined.h"
#include "warp.h"

#include <inttypes.h>
#include <setjmp.h>

/* A block that polls for this long, and changes no memory, is waiting for something outside it. */
enum {
    MAX_IDLE_STEPS = 10000000
};

struct gpu gpu;
struct triple threadIdx, blockIdx, blockDim, gridDim;

static struct triple thread_indices[MAX_THREADS_IN_BLOCK];
static struct labkit_votes cast;
static struct labkit_votes counted;
static unsigned sampled_blocks;
static jmp_buf abandoned;
static const char *why_abandoned;

void kernels_sample_blocks(unsigned count)
{
    sampled_blocks = count;
}

struct triple grid_index(uint64_t number, const unsigned *shape)
{
    return (struct triple){(unsigned)(number % shape[0]), (unsigned)(number / shape[0] % shape[1]),
                           (unsigned)(number / shape[0] / shape[1])};
}

struct triple grid_thread_index(unsigned number)
{
    return thread_indices[number];
}

static uint64_t blocks_in_grid(void)
{
    return (uint64_t)gridDim.x * gridDim.y * gridDim.z;
}

static uint64_t blocks_to_run(void)
{
    const uint64_t sample = 2 * (uint64_t)sampled_blocks;
    return sample > 0 && sample < blocks_in_grid() ? sample : blocks_in_grid();
}

struct triple grid_block_index(uint32_t serial)
{
    const uint64_t place = serial - gpu.first_serial;
    const uint64_t skipped = place < sampled_blocks ? 0 : blocks_in_grid() - blocks_to_run();
    return grid_index(place + skipped, gpu.launch->grid);
}

struct labkit_votes labkit_cuda_barrier(int vote)
{
    lane_calling(CALLER, "__syncthreads");
    cast.yes += vote != 0;
    cast.all++;
    lane_stop(EVENT_BARRIER, CALLER);
    return counted;
}

void grid_check_progress(const struct lane *lane)
{
    if (gpu.steps > entry_most_steps_in_block && lane->waits_at != 0)
        fault_raise(FINDING_LIMIT,
                    "Endless loop, or far too much work for one block. After %" PRIu64
                    " million steps, %s is still running, near here:\n%s"
                    "If it waits for another thread, it must read a volatile or use an atomic.\n",
                    entry_most_steps_in_block / 1000000, describe_thread(lane->number),
                    mark_line(lane->waits_at));
}

static void check_wait(const struct lane *lane)
{
    if (gpu.steps - gpu.steps_at_store > MAX_IDLE_STEPS)
        fault_raise(FINDING_LIMIT,
                    "Endless loop. Here %s waits, and nothing in its block changes memory:\n%s"
                    "If it waits for a later block: a GPU need not start that one before this one "
                    "ends, and the checker never does.\n",
                    describe_thread(lane->number), mark_line(lane->waits_at));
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
                count, gpu.threads, mark_line(waiting->waits_at), describe_thread(other->number),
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
    counted = cast;
    cast = (struct labkit_votes){0};
    order_barrier();
}

static void run_block(void)
{
    blockIdx = grid_block_index(++gpu.block_serial);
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
        if ((lane = first_lane(LANE_AT_MEETING)))
            meetings_fail(lane);
        if (!(lane = first_lane(LANE_AT_BARRIER)))
            break;
        open_barrier(lane);
    }
    counts_end_block();
}

void grid_abandon(const char *why)
{
    why_abandoned = why;
    _longjmp(abandoned, 1);
}

const char *grid_run(const struct labkit_launch *launch, code_t code)
{
    gridDim = (struct triple){launch->grid[0], launch->grid[1], launch->grid[2]};
    blockDim = (struct triple){launch->block[0], launch->block[1], launch->block[2]};
    gpu.launch = launch;
    gpu.launched_at = code;
    gpu.threads = blockDim.x * blockDim.y * blockDim.z;
    gpu.first_serial = gpu.block_serial + 1;
    for (unsigned i = 0; i < gpu.threads; i++)
        thread_indices[i] = grid_index(i, launch->block);
    cast = (struct labkit_votes){0};
    why_abandoned = NULL;
    shared_begin_launch();
    order_begin_launch();

    if (_setjmp(abandoned) == 0) {
        for (uint64_t left = blocks_to_run(); left > 0; left--)
            run_block();
        undefined_end_launch();
        counts_end_launch((long)blocks_in_grid());
        entry_launch_ended();
    } else {
        lanes_reset();
        undefined_end_launch();
    }
    gpu.launch = NULL;
    return why_abandoned;
}
