/* A block, and the barriers within it. */
#include "block.h"

#include "checkers/core/hash.h"
#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/state/budget.h"
#include "checkers/cuda/state/culprits.h"
#include "checkers/cuda/state/happens_before.h"
#include "checkers/cuda/state/regions.h"
#include "patches.h"
#include "warp.h"

#include <limits.h>

enum {
    /* A block that polls for this long, and changes no memory, is waiting for something outside it.
     */
    MAX_IDLE_STEPS = 10000000,
    /* One that has run ahead of its turn is suspected of that much sooner. */
    MAX_EARLY_POLLS = 4096,
    TICKS_IN_TURN = 64 /* If warps are interleaved. */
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
    culprits_add_thread(describe_thread(waiting->number, gpu.block_serial),
                        phrase_format("%u of %u wait here", count, gpu.threads), waiting->waits_at);
    const bool skips = other->state == LANE_FINISHED;
    culprits_add_thread(describe_thread(other->number, gpu.block_serial),
                        skips ? "skips the barrier" : "waits at another",
                        skips ? 0 : other->waits_at);
    fault_raise(FINDING_DEADLOCK,
                "Divergent barrier. Only %u of the block's %u threads reach this one:\n%s"
                "Meanwhile %s %sAll must reach the same barrier, so keep it out of any branch or "
                "loop that they take differently.\n",
                count, gpu.threads, mark_line(waiting->waits_at),
                describe_thread(other->number, gpu.block_serial),
                skips ? "skips it.\n"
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
    const long now = gpu_ticks();
    for (unsigned warp = 0; warp * WARP_SIZE < gpu.threads; warp++)
        gpu.ticks[warp] = now;
    gpu.votes_counted = gpu.votes_cast;
    gpu.votes_cast = (struct labkit_votes){0};
    if (!gpu.is_unchecked)
        order_barrier();
}

static bool run_block(void)
{
    blockIdx = gpu_block_index(gpu.block_serial);
    gpu.steps = gpu.steps_at_store = gpu.polls = 0;
    gpu.votes_cast = (struct labkit_votes){0};
    for (unsigned i = 0; i < gpu.threads; i++)
        gpu.lanes[i] = (struct lane){.number = i};
    memset(gpu.ticks, 0, sizeof gpu.ticks);
    gpu.turn_ends = 0;
    for (const struct lane *lane;;) {
        gpu.turn_ends = gpu.is_interleaved ? gpu.turn_ends + TICKS_IN_TURN : LONG_MAX;
        for (unsigned warp = 0; warp * WARP_SIZE < gpu.threads; warp++)
            if (gpu.ticks[warp] < gpu.turn_ends)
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
            return true;
        if (is_waiting)
            return false;
        open_barrier(lane);
    }
}

bool block_check(void)
{
    const uint64_t number = gpu_block_number(++gpu.block_serial);
    gpu.blocks_hash = hash_bytes(gpu.blocks_hash, &number, sizeof number) + 1;
    shared_begin_block();
    order_begin_block();
    if (!run_block())
        return false;
    counts_end_block();
    budget_charge_block();
    return true;
}

void block_run_unchecked(uint64_t number)
{
    if (gpu.is_untraced && gpu.needs_traces)
        patches_restore_calls();
    gpu.is_untraced = !gpu.needs_traces;
    gpu.unchecked_block = number;
    run_block();
    budget.blocks_unchecked++;
}
