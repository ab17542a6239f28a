/* Unoptimised code keeps a loop's index in its frame. It is the word there that moves in step with
 * what the loop's condition compares. */
#include "fast_forward.h"

#include "fault.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

enum {
    FRAME_WORDS = 256,
    NEARBY = 4096,  /* The condition may be as in i + 8 <= count. */
    ROUNDS_LEFT = 4 /* After a jump, before the limit. */
};

static bool has_long_loop;
static bool is_started;
static atomic_flag is_chosen = ATOMIC_FLAG_INIT;
static struct {
    const void *caller;
    uint32_t *frame;
    uint64_t bound;
    uint64_t index; /* In its latest round. */
    uint64_t limit; /* The one that it has been moved on to, or 0. */
    uint32_t words[FRAME_WORDS];
} loop;

static bool is_near(uint64_t one, uint64_t other)
{
    return one - other + NEARBY <= (uint64_t)2 * NEARBY;
}

static void jump(uint64_t index, uint64_t limit)
{
    const uint64_t step = index - loop.index;
    uint32_t highest = 0;
    bool moves[FRAME_WORDS];
    for (size_t i = 0; i < FRAME_WORDS; i++) {
        moves[i] = loop.frame[i] - loop.words[i] == step && is_near(loop.frame[i], index);
        highest = moves[i] ? MAX(highest, loop.frame[i]) : highest;
    }
    if (highest == 0 || step == 0 || step > NEARBY)
        fault_excuse();
    const uint32_t distance = (uint32_t)(((limit - highest) / step - ROUNDS_LEFT) * step);
    for (size_t i = 0; i < FRAME_WORDS; i++)
        loop.frame[i] += moves[i] ? distance : 0;
    loop.limit = limit;
}

static void follow(uint64_t index)
{
    if (loop.limit > 0 && (int64_t)index < (int64_t)loop.index && is_near(loop.index, loop.limit)) {
        fault_excuse = NULL;
        fault_raise(FINDING_MISUSE,
                    "Integer overflow. This loop's index wraps round after %" PRIu64
                    ", so it never "
                    "reaches %" PRIu64 ":\n%sGive it the type of the count.\n",
                    loop.index, loop.bound, fault_line(loop.caller));
    }
    if (index > UINT32_MAX)
        fault_excuse();
    if (loop.limit == 0 || loop.index > loop.limit)
        jump(index, loop.limit == 0 ? INT32_MAX : UINT32_MAX);
    loop.index = index;
    memcpy(loop.words, loop.frame, sizeof loop.words);
}

void fast_forward_observe(uint64_t left, uint64_t right, const void *caller, void *frame)
{
    const uint64_t low = MIN(left, right);
    const uint64_t high = MAX(left, right);
    const bool is_long =
        high > UINT32_MAX && high < INT64_MAX && low > NEARBY && low < INT32_MAX / 2;
    has_long_loop |= is_long;
    if (!is_started)
        return;
    if (is_long && !atomic_flag_test_and_set(&is_chosen)) {
        loop = (__typeof__(loop)){.caller = caller, .frame = frame, .bound = high, .index = low};
        memcpy(loop.words, frame, sizeof loop.words);
    } else if (caller == loop.caller && frame == loop.frame &&
               (left == loop.bound || right == loop.bound)) {
        follow(left == loop.bound ? right : left);
    } else if (frame == loop.frame && loop.limit == 0 && is_near(low, loop.index) &&
               high <= UINT32_MAX) {
        fault_excuse(); /* The loop also waits for a smaller count, which must not be skipped. */
    }
}

bool fast_forward_start(void (*finish)(void))
{
    if (!has_long_loop || is_started)
        return false;
    fault_excuse = finish;
    is_started = true;
    return true;
}
