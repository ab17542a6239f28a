/* Goes through the traces of a warp's lanes in step. The lanes that are at the earliest event are
 * the active ones, and what they do there is one instruction of the warp. A shuffle, a vote or
 * __syncwarp is completed once all the lanes in its mask have come. */
#include "warp.h"

#include "atomics.h"
#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/state/happens_before.h"
#include "lanes.h"

#include <sys/param.h>

enum {
    MAX_RUN = 64 /* Events that are compared at one go. */
};

struct replay {
    unsigned warp;
    size_t next[WARP_SIZE]; /* In each trace. */
    uint32_t traced;        /* The lanes with events left. */
    uint32_t previous;      /* Those that were active last. */

    /* The addresses of the present run of events. An idle lane has the first active one's. */
    const uintptr_t *addresses[WARP_SIZE];
};

const char *const warp_call_names[] = {
    "__syncwarp",       "__shfl_sync",      "__shfl_up_sync", "__shfl_down_sync",
    "__shfl_xor_sync",  "__ballot_sync",    "__any_sync",     "__all_sync",
    "__match_any_sync", "__match_all_sync", "__activemask",   "a __reduce function"};

static struct lane *warp_lane(unsigned warp, unsigned index)
{
    return &gpu.lanes[warp * WARP_SIZE + index];
}

/* The warp's lanes that exist and are in that state. */
static uint32_t warp_lanes(unsigned warp, enum lane_state state)
{
    uint32_t mask = 0;
    for (unsigned i = 0; i < WARP_SIZE && warp * WARP_SIZE + i < gpu.threads; i++)
        mask |= (uint32_t)(warp_lane(warp, i)->state == state) << i;
    return mask;
}

/* The lane that a shuffle reads. One that would lie outside the caller's group of `width` lanes is
 * the caller itself. */
static unsigned source_of(const struct warp_call *call, unsigned own)
{
    const unsigned width = (unsigned)call->width;
    const unsigned first = own & ~(width - 1);
    const unsigned given = (unsigned)call->lane % WARP_SIZE;
    switch (call->kind) {
    case LABKIT_SHUFFLE:
        return first + (given & (width - 1));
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
    const unsigned source = source_of(&self->call, own);
    if (present >> source & 1)
        return warp_lane(warp, source)->call.value;
    return gpu.is_unchecked ? 0 : undefined_shuffle(self, source, warp_call_names[self->call.kind]);
}

static uint32_t lanes_with_value(unsigned warp, uint32_t present, labkit_bits value)
{
    uint32_t mask = 0;
    EACH_LANE (i, present)
        mask |= (uint32_t)(warp_lane(warp, i)->call.value == value) << i;
    return mask;
}

static uint32_t reduce(unsigned warp, unsigned own, uint32_t present)
{
    const struct warp_call *call = &warp_lane(warp, own)->call;
    uint32_t result = (uint32_t)call->value;
    EACH_LANE (i, present & ~(1U << own))
        result = (uint32_t)atomics_combine(call->operation, call->number, sizeof result, result,
                                           warp_lane(warp, i)->call.value);
    return result;
}

static void complete(unsigned warp, uint32_t present, enum labkit_warp_call kind)
{
    const bool is_vote = kind == LABKIT_BALLOT || kind == LABKIT_ANY || kind == LABKIT_ALL;
    const uint32_t yes_votes = is_vote ? lanes_with_value(warp, present, 1) : 0;
    if (!gpu.is_unchecked)
        order_warp_call(warp, present, kind == LABKIT_SYNCWARP);
    gpu.needs_traces |= kind == LABKIT_ACTIVE_MASK;
    EACH_LANE (i, present) {
        struct warp_call *call = &warp_lane(warp, i)->call;
        if (kind == LABKIT_SYNCWARP || kind == LABKIT_ACTIVE_MASK)
            call->result = present;
        else if (kind == LABKIT_BALLOT)
            call->result = yes_votes;
        else if (kind == LABKIT_ANY || kind == LABKIT_ALL)
            call->result = kind == LABKIT_ANY ? yes_votes != 0 : yes_votes == present;
        else if (kind == LABKIT_MATCH_ANY)
            call->result = lanes_with_value(warp, present, call->value);
        else if (kind == LABKIT_MATCH_ALL)
            call->result = lanes_with_value(warp, present, call->value) == present ? call->mask : 0;
        else if (kind == LABKIT_REDUCE)
            call->result = reduce(warp, i, present);
        else
            call->result = shuffle(warp, i, present);
    }
}

/* Those of the waiting lanes that have made the same call as this one, perhaps on another line. */
static uint32_t participants(const struct lane *lane, uint32_t waiting)
{
    const unsigned warp = lane->number / WARP_SIZE;
    uint32_t mask = 0;
    EACH_LANE (i, waiting) {
        const struct lane *other = warp_lane(warp, i);
        if (other->call.kind == lane->call.kind && other->call.mask == lane->call.mask &&
            (lane->call.kind != LABKIT_ACTIVE_MASK || other->waits_at == lane->waits_at))
            mask |= 1U << i;
    }
    return mask;
}

/* A mask may name lanes that do not exist, or that have returned. */
static uint32_t expected(const struct lane *lane)
{
    const unsigned warp = lane->number / WARP_SIZE;
    uint32_t mask = 0;
    EACH_LANE (i, lane->call.mask) {
        const struct lane *other = warp_lane(warp, i);
        if (warp * WARP_SIZE + i < gpu.threads &&
            !(other->state == LANE_FINISHED && other->returned))
            mask |= 1U << i;
    }
    return mask;
}

/* Completes each warp call that has all its lanes, and returns the lanes that can go on. */
static uint32_t complete_calls(unsigned warp)
{
    uint32_t released = 0;
    for (uint32_t waiting = warp_lanes(warp, LANE_AT_WARP_CALL); waiting;) {
        const struct lane *lane = warp_lane(warp, (unsigned)__builtin_ctz(waiting));
        const uint32_t present = participants(lane, waiting);
        if (lane->call.kind == LABKIT_ACTIVE_MASK || present == lane->call.mask ||
            present == expected(lane)) {
            complete(warp, present, lane->call.kind);
            released |= present;
        }
        waiting &= ~present;
    }
    return released;
}

/* "0-15, 31". */
static const char *describe_lanes(uint32_t mask)
{
    const char *list = "";
    for (uint64_t rest = mask; rest;) {
        const int first = __builtin_ctzll(rest);
        const int count = __builtin_ctzll(~(rest >> first));
        list = phrase_format("%s%s%d%s", list, *list ? ", " : "", first,
                             count > 1 ? phrase_format("-%d", first + count - 1) : "");
        rest = rest >> (first + count) << (first + count);
    }
    return list;
}

void warp_fail_call(const struct lane *lane)
{
    const unsigned warp = lane->number / WARP_SIZE;
    const uint32_t present = participants(lane, warp_lanes(warp, LANE_AT_WARP_CALL));
    const uint32_t missing = expected(lane) & ~present;
    const struct lane *absent = warp_lane(warp, (unsigned)__builtin_ctz(missing));
    const char *its_mask = absent->state == LANE_AT_WARP_CALL
                               ? phrase_format("has the mask 0x%08x, and ", absent->call.mask)
                               : "";
    fault_raise(FINDING_DEADLOCK,
                "Bad mask. In warp %u of %s, %s is called with the mask 0x%08x by lanes %s:\n%s"
                "The mask also names lanes %s, which never make that call. Lane %u %s"
                "Let every lane make the call, or name only those that do.\n",
                warp, describe_block(gpu.block_serial), warp_call_names[lane->call.kind],
                lane->call.mask, describe_lanes(present), mark_line(lane->waits_at),
                describe_lanes(missing), absent->number % WARP_SIZE,
                absent->state == LANE_FINISHED
                    ? "skips it.\n"
                    : phrase_format("%swaits here:\n%s", its_mask, mark_line(absent->waits_at)));
}

static void run_lanes(struct replay *replay, uint32_t mask)
{
    lanes_run(replay->warp, mask);
    EACH_LANE (i, mask)
        replay->next[i] = 0;
    replay->traced |= mask;
}

static void stop_lanes(struct replay *replay, uint32_t mask, enum lane_state state)
{
    EACH_LANE (i, mask)
        warp_lane(replay->warp, i)->state = state;
    replay->traced &= ~mask;
}

static const union key *next_keys(const struct replay *replay, unsigned lane)
{
    return lane_traces[lane].keys + replay->next[lane];
}

/* The lanes at the earliest event. `later` becomes the earliest event of the others. */
static uint32_t find_active(const struct replay *replay, uint64_t *later)
{
    uint64_t earliest = *later = UINT64_MAX;
    uint32_t active = 0;
    EACH_LANE (i, replay->traced) {
        const uint64_t key = next_keys(replay, i)->order;
        if (key == earliest) {
            active |= 1U << i;
        } else if (key < earliest) {
            *later = earliest;
            earliest = key;
            active = 1U << i;
        } else {
            *later = MIN(*later, key);
        }
    }
    return active;
}

/* For how many events these lanes stay together, and ahead of `later`. It is at least one. */
static size_t run_length(const struct replay *replay, uint32_t active, uint64_t later)
{
    const unsigned first = (unsigned)__builtin_ctz(active);
    const union key *keys = next_keys(replay, first);
    const size_t most = MIN(lane_traces[first].length - replay->next[first], MAX_RUN);
    size_t length = 1;
    while (length < most && keys[length].order < later)
        length++;
    EACH_LANE (i, active & (active - 1)) {
        const union key *others = next_keys(replay, i);
        if (length <= lane_traces[i].length - replay->next[i] &&
            memcmp(keys, others, length * sizeof *keys) == 0)
            continue;
        for (length = 1; keys[length].order == others[length].order;)
            length++;
    }
    return length;
}

/* `place` is that of the instruction's event in the present run. */
static void carry_out(struct replay *replay, struct instruction *instruction, size_t place)
{
    const uint32_t active = instruction->active;
    switch ((enum event_kind)instruction->key.kind) {
    case EVENT_PAUSE:
        run_lanes(replay, active);
        return;
    case EVENT_STEP:
        if (!gpu.is_unchecked)
            counts_step(instruction, active != replay->previous && !(active & ~replay->previous));
        break;
    case EVENT_POLL:
        stop_lanes(replay, active, LANE_READY);
        break;
    case EVENT_BARRIER:
        stop_lanes(replay, active, LANE_AT_BARRIER);
        break;
    case EVENT_WARP_CALL:
    case EVENT_FINISH:
        stop_lanes(replay, active,
                   instruction->key.kind == EVENT_FINISH ? LANE_FINISHED : LANE_AT_WARP_CALL);
        if (gpu.ticks[replay->warp] < gpu.turn_ends)
            run_lanes(replay, complete_calls(replay->warp));
        else
            stop_lanes(replay, complete_calls(replay->warp), LANE_READY);
        break;
    default:
#pragma GCC unroll 8
        for (unsigned i = 0; i < WARP_SIZE; i++)
            instruction->addresses[i] = replay->addresses[i][place];
        counts_request(instruction);
    }
    replay->previous = active;
}

static void begin_run(struct replay *replay, uint32_t active, size_t length)
{
    EACH_LANE (i, active) {
        replay->addresses[i] = lane_traces[i].addresses + replay->next[i];
        replay->next[i] += length;
    }
    EACH_LANE (i, ~active)
        replay->addresses[i] = replay->addresses[__builtin_ctz(active)];
}

static void run_traced(unsigned warp)
{
    struct replay replay = {.warp = warp, .previous = warp_lanes(warp, LANE_READY)};
    struct instruction instruction = {.warp = warp};
    run_lanes(&replay, replay.previous);
    while (replay.traced) {
        uint64_t later;
        instruction.active = find_active(&replay, &later);
        const union key *keys = next_keys(&replay, (unsigned)__builtin_ctz(instruction.active));
        const size_t length = run_length(&replay, instruction.active, later);
        begin_run(&replay, instruction.active, length);
        for (size_t i = 0; i < length; i++) {
            instruction.key = keys[i];
            carry_out(&replay, &instruction, i);
        }
    }
}

void warp_run(unsigned warp)
{
    if (!gpu.is_untraced)
        run_traced(warp);
    else
        for (uint32_t ready = warp_lanes(warp, LANE_READY); ready; ready = complete_calls(warp))
            lanes_run_untraced(warp, ready);
}
