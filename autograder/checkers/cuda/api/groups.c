/* Cooperative groups: the ranks of a warp's lanes, and the waits of a tile of several warps. */
#include "checkers/cuda/execution/lanes.h"
#include "checkers/cuda/include/labkit_library.h"
#include "checkers/cuda/state/happens_before.h"
#include "intrinsics.h"

#include <string.h>
#include <sys/param.h>

/* The threads of a tile of several warps meet here. Those that leave first may bring their next
 * values before the others have read the last, so two sets take turns. */
struct meeting {
    uint32_t block_serial;
    unsigned arrived;
    unsigned round;
    labkit_bits values[2][MAX_THREADS_IN_BLOCK];
};

/* In the order of a heap: the tile of 1,024, the two of 512, and so on down to those of 64. */
static struct meeting meetings[MAX_THREADS_IN_BLOCK / WARP_SIZE];

static unsigned own_lane(code_t code)
{
    return intrinsics_lane(code, "a function of a group")->number % WARP_SIZE;
}

int labkit_cuda_lane_of(unsigned group, long rank)
{
    EACH_LANE (i, group)
        if (rank-- == 0)
            return (int)i;
    return (int)own_lane(CALLER);
}

unsigned labkit_cuda_ranks_of(unsigned group, unsigned lanes)
{
    unsigned ranks = 0;
    unsigned rank = 0;
    EACH_LANE (i, group)
        ranks |= (lanes >> i & 1) << rank++;
    return ranks;
}

unsigned labkit_cuda_tile_of(unsigned group, unsigned size)
{
    if (size < 1 || size > WARP_SIZE || (size & (size - 1)))
        RAISE_AT(FINDING_MISUSE, CALLER,
                 "tiled_partition is given a size of %u. Unless it is in < >, it must be 1, 2, 4, "
                 "8, 16 or 32.",
                 size);
    const unsigned own = own_lane(CALLER);
    if (group == 0) { /* The whole block. */
        const unsigned in_warp = MIN(gpu.threads - (gpu.lane->number - own), WARP_SIZE);
        group = UINT32_MAX >> (WARP_SIZE - in_warp);
    }
    const unsigned own_tile = (unsigned)__builtin_popcount(group & ((1U << own) - 1)) / size;
    unsigned lanes = 0;
    unsigned rank = 0;
    EACH_LANE (i, group)
        lanes |= (unsigned)(rank++ / size == own_tile) << i;
    return lanes;
}

void labkit_cuda_shuffle(enum labkit_warp_call kind, unsigned mask, void *value, size_t bytes,
                         int lane, int width)
{
    for (size_t at = 0; at < bytes; at += sizeof(labkit_bits)) {
        struct warp_call call = {kind, mask, lane, width, .value = 0};
        const size_t size = MIN(bytes - at, sizeof call.value);
        memcpy(&call.value, (char *)value + at, size);
        const labkit_bits result = intrinsics_join(call, CALLER);
        memcpy((char *)value + at, &result, size);
    }
}

/* A thread that has ended, or that waits for the whole block, will never come. */
static void check_members(unsigned first, unsigned count, code_t code)
{
    for (const struct lane *lane = &gpu.lanes[first]; lane < &gpu.lanes[first + count]; lane++)
        if (lane->state == LANE_FINISHED || lane->state == LANE_AT_BARRIER)
            fault_raise(FINDING_DEADLOCK,
                        "Divergent barrier. Here %s waits for its tile of %u threads:\n%s"
                        "Meanwhile %s %s",
                        describe_running(), count, mark_line(code),
                        describe_thread(lane->number, gpu.block_serial),
                        lane->state == LANE_FINISHED
                            ? "skips it.\n"
                            : phrase_format("waits at another:\n%s", mark_line(lane->waits_at)));
}

/* Waits for the caller's tile, and returns what each rank brought. Every lane gives way at least
 * once, so that a warp leaves together. */
static const labkit_bits *meet(unsigned size, labkit_bits value, code_t code)
{
    const unsigned number = intrinsics_lane(code, "a function of a tile")->number;
    const unsigned first = number / size * size;
    const unsigned count = MIN(size, gpu.threads - first);
    struct meeting *meeting = &meetings[(MAX_THREADS_IN_BLOCK + first) / size];
    if (meeting->block_serial != gpu.block_serial)
        meeting->arrived = 0;
    meeting->block_serial = gpu.block_serial;
    const unsigned round = meeting->round;
    meeting->values[round % 2][number - first] = value;
    if (++meeting->arrived == count) {
        meeting->arrived = 0;
        meeting->round++;
        gpu.steps_at_store = gpu.steps;
    }
    for (lane_stop(EVENT_POLL, code); meeting->round == round; lane_stop(EVENT_POLL, code))
        check_members(first, count, code);
    return meeting->values[round % 2];
}

void labkit_cuda_tile_shuffle(unsigned size, void *value, size_t bytes, unsigned rank)
{
    labkit_bits own = 0;
    memcpy(&own, value, bytes);
    memcpy(value, &meet(size, own, CALLER)[rank], bytes);
}

/* It is followed as a fence and a flag are, so it orders a little more than it should. */
void labkit_cuda_tile_barrier(unsigned size)
{
    struct lane *self = intrinsics_lane(CALLER, "a function of a tile");
    order_fence(false);
    meet(size, 0, CALLER);
    self->acquired = true;
}
