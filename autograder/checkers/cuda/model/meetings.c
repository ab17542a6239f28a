/* Shuffles, votes and __syncwarp. */
#include "meetings.h"

#include "atomics.h"
#include "describe.h"
#include "lanes.h"
#include "order.h"
#include "undefined.h"
#include "warp.h"

static const char *const names[] = {"__syncwarp",       "__shfl_sync",     "__shfl_up_sync",
                                    "__shfl_down_sync", "__shfl_xor_sync", "__ballot_sync",
                                    "__any_sync",       "__all_sync",      "__match_any_sync",
                                    "__match_all_sync", "__activemask",    "a __reduce function"};

static labkit_bits meet(struct meeting meeting, code_t code)
{
    const char *name = names[meeting.kind];
    const int width = meeting.width;
    struct lane *self = lane_calling(code, name);
    const unsigned own = self->number % WARP_SIZE;
    if (!(meeting.mask >> own & 1))
        RAISE_AT(FINDING_MISUSE, code,
                 "Bad mask. Lane %u calls %s with the mask 0x%08x, which leaves it out.", own, name,
                 meeting.mask);
    if (width < 1 || width > WARP_SIZE || (width & (width - 1)))
        RAISE_AT(FINDING_MISUSE, code,
                 "%s is given a width of %d. It must be 1, 2, 4, 8, 16 or 32.", name, width);
    self->meeting = meeting;
    lane_stop(EVENT_MEETING, code);
    return self->meeting.result;
}

labkit_bits labkit_cuda_meet(enum labkit_meeting kind, unsigned mask, labkit_bits value, int lane,
                             int width)
{
    return meet((struct meeting){kind, mask, lane, width, .value = value}, CALLER);
}

unsigned labkit_cuda_reduce(enum labkit_atomic operation, enum labkit_number number, unsigned mask,
                            unsigned value)
{
    const struct meeting meeting = {LABKIT_REDUCE, mask, 0, WARP_SIZE, value, 0, operation, number};
    return (unsigned)meet(meeting, CALLER);
}

/* The lane that a shuffle reads. One that would lie outside the caller's group of `width` lanes is
 * the caller itself. */
static unsigned source_of(const struct meeting *meeting, unsigned own)
{
    const unsigned width = (unsigned)meeting->width;
    const unsigned first = own & ~(width - 1);
    const unsigned given = (unsigned)meeting->lane % WARP_SIZE;
    switch (meeting->kind) {
    case LABKIT_SHUFFLE:
        return first + given % width;
    case LABKIT_SHUFFLE_UP:
        return own >= first + given ? own - given : own;
    case LABKIT_SHUFFLE_DOWN:
        return own + given < first + width ? own + given : own;
    default:
        return (own ^ given) < first + width ? own ^ given : own;
    }
}

static labkit_bits shuffle(unsigned warp, unsigned own, uint32_t present)
{
    const struct lane *self = warp_lane(warp, own);
    const unsigned source = source_of(&self->meeting, own);
    if (present >> source & 1)
        return warp_lane(warp, source)->meeting.value;
    if (undefined_is_first())
        undefined_begin(
            phrase_format("lane %u reads lane %u, which is not taking part in that %s:\n", own,
                          source, names[self->meeting.kind]),
            self->waits_at);
    return undefined_value();
}

static uint32_t lanes_with_value(unsigned warp, uint32_t present, labkit_bits value)
{
    uint32_t mask = 0;
    EACH_LANE (i, present)
        mask |= (uint32_t)(warp_lane(warp, i)->meeting.value == value) << i;
    return mask;
}

static uint32_t reduce(unsigned warp, unsigned own, uint32_t present)
{
    const struct meeting *meeting = &warp_lane(warp, own)->meeting;
    uint32_t result = (uint32_t)meeting->value;
    EACH_LANE (i, present & ~(1U << own))
        result = atomics_combine(meeting->operation, meeting->number, result,
                                 (uint32_t)warp_lane(warp, i)->meeting.value);
    return result;
}

static void complete(unsigned warp, uint32_t present, enum labkit_meeting kind)
{
    const uint32_t ayes = lanes_with_value(warp, present, 1);
    order_meeting(warp, present, kind == LABKIT_SYNCWARP);
    EACH_LANE (i, present) {
        struct meeting *meeting = &warp_lane(warp, i)->meeting;
        if (kind == LABKIT_SYNCWARP || kind == LABKIT_ACTIVE_MASK)
            meeting->result = present;
        else if (kind == LABKIT_BALLOT)
            meeting->result = ayes;
        else if (kind == LABKIT_ANY || kind == LABKIT_ALL)
            meeting->result = kind == LABKIT_ANY ? ayes != 0 : ayes == present;
        else if (kind == LABKIT_MATCH_ANY)
            meeting->result = lanes_with_value(warp, present, meeting->value);
        else if (kind == LABKIT_MATCH_ALL)
            meeting->result =
                lanes_with_value(warp, present, meeting->value) == present ? meeting->mask : 0;
        else if (kind == LABKIT_REDUCE)
            meeting->result = reduce(warp, i, present);
        else
            meeting->result = shuffle(warp, i, present);
    }
}

/* The lanes that have made the same call as this one, though perhaps on another line. */
static uint32_t companions(const struct lane *lane)
{
    const unsigned warp = lane->number / WARP_SIZE;
    uint32_t mask = 0;
    EACH_LANE (i, warp_lanes(warp, LANE_AT_MEETING)) {
        const struct meeting *other = &warp_lane(warp, i)->meeting;
        mask |= (uint32_t)(other->kind == lane->meeting.kind && other->mask == lane->meeting.mask)
                << i;
    }
    return mask;
}

/* A mask may name lanes that do not exist, or that have returned. */
static uint32_t expected(const struct lane *lane)
{
    const unsigned warp = lane->number / WARP_SIZE;
    uint32_t mask = 0;
    EACH_LANE (i, lane->meeting.mask) {
        const struct lane *other = warp_lane(warp, i);
        if (warp * WARP_SIZE + i < gpu.threads &&
            !(other->state == LANE_FINISHED && other->returned))
            mask |= 1U << i;
    }
    return mask;
}

uint32_t meetings_hold(unsigned warp)
{
    uint32_t released = 0;
    for (uint32_t waiting = warp_lanes(warp, LANE_AT_MEETING); waiting;) {
        const struct lane *lane = warp_lane(warp, (unsigned)__builtin_ctz(waiting));
        const uint32_t present = companions(lane);
        if (lane->meeting.kind == LABKIT_ACTIVE_MASK || present == expected(lane)) {
            complete(warp, present, lane->meeting.kind);
            released |= present;
        }
        waiting &= ~present;
    }
    return released;
}

void meetings_fail(const struct lane *lane)
{
    const unsigned warp = lane->number / WARP_SIZE;
    const uint32_t missing = expected(lane) & ~companions(lane);
    const struct lane *absent = warp_lane(warp, (unsigned)__builtin_ctz(missing));
    const char *its_mask = absent->state == LANE_AT_MEETING
                               ? phrase_format("has the mask 0x%08x, and ", absent->meeting.mask)
                               : "";
    fault_raise(FINDING_DEADLOCK,
                "Bad mask. In warp %u of %s, %s is called with the mask 0x%08x by lanes %s:\n%s"
                "The mask also names lanes %s, which never make that call. Lane %u %s"
                "Let every lane make the call, or name only those that do.\n",
                warp, describe_block(gpu.block_serial), names[lane->meeting.kind],
                lane->meeting.mask, describe_lanes(companions(lane)), mark_line(lane->waits_at),
                describe_lanes(missing), absent->number % WARP_SIZE,
                absent->state == LANE_FINISHED
                    ? "skips it.\n"
                    : phrase_format("%swaits here:\n%s", its_mask, mark_line(absent->waits_at)));
}
