/* Goes through the traces of a warp's lanes in step. The lanes that are at the earliest event are
 * the active ones, and what they do there is one instruction of the warp. */
#include "warp.h"

#include "counts.h"
#include "grid.h"
#include "lanes.h"
#include "meetings.h"

struct replay {
    unsigned warp;
    const struct event *next[WARP_SIZE];
    uint32_t traced;   /* The lanes with events left. */
    uint32_t previous; /* Those that were active last. */
};

uint32_t warp_lanes(unsigned warp, enum lane_state state)
{
    uint32_t mask = 0;
    for (unsigned i = 0; i < WARP_SIZE && warp * WARP_SIZE + i < gpu.threads; i++)
        mask |= (uint32_t)(warp_lane(warp, i)->state == state) << i;
    return mask;
}

static void run_lanes(struct replay *replay, uint32_t mask)
{
    EACH_LANE (i, mask) {
        struct lane *lane = warp_lane(replay->warp, i);
        lane->state = LANE_READY;
        replay->next[i] = lane_run(lane);
        grid_check_progress(lane);
    }
    replay->traced |= mask;
}

static void stop_lanes(struct replay *replay, uint32_t mask, enum lane_state state)
{
    EACH_LANE (i, mask)
        warp_lane(replay->warp, i)->state = state;
    replay->traced &= ~mask;
}

/* Takes the earliest event from every trace that is at it. */
static void take_earliest(struct replay *replay, struct instruction *instruction)
{
    uint64_t earliest = UINT64_MAX;
    uint32_t active = 0;
    EACH_LANE (i, replay->traced) {
        const uint64_t key = replay->next[i]->key;
        if (key < earliest) {
            earliest = key;
            active = 0;
        }
        active |= (uint32_t)(key == earliest) << i;
    }
    EACH_LANE (i, active)
        instruction->addresses[i] = replay->next[i]++->address;
    instruction->key = earliest;
    instruction->active = active;
}

static void carry_out(struct replay *replay, const struct instruction *instruction)
{
    const uint32_t active = instruction->active;
    switch (key_kind(instruction->key)) {
    case EVENT_PAUSE:
        run_lanes(replay, active);
        return;
    case EVENT_STEP:
        counts_step(instruction, active != replay->previous && !(active & ~replay->previous));
        break;
    case EVENT_POLL:
        stop_lanes(replay, active, LANE_READY);
        break;
    case EVENT_BARRIER:
        stop_lanes(replay, active, LANE_AT_BARRIER);
        break;
    case EVENT_MEETING:
        stop_lanes(replay, active, LANE_AT_MEETING);
        run_lanes(replay, meetings_hold(replay->warp));
        break;
    case EVENT_FINISH:
        stop_lanes(replay, active, LANE_FINISHED);
        run_lanes(replay, meetings_hold(replay->warp));
        break;
    default:
        counts_request(instruction);
    }
    replay->previous = active;
}

void warp_run(unsigned warp)
{
    struct replay replay = {.warp = warp, .previous = warp_lanes(warp, LANE_READY)};
    struct instruction instruction = {.warp = warp};
    run_lanes(&replay, replay.previous);
    while (replay.traced) {
        take_earliest(&replay, &instruction);
        carry_out(&replay, &instruction);
    }
}
