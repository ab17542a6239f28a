/* Unoptimised code keeps a loop's index in its frame. It is the word there that moves in step with
 * what the loop's condition compares. So do the bounds of a tile, and a count of outputs. */
#include "fast_forward.h"

#include "fault.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

enum {
    FRAME_WORDS = 1024,
    NEARBY = 4096,  /* The condition may be as in i + 8 <= count. */
    ROUNDS_LEFT = 4 /* After a jump, before the limit. */
};

/* The smaller counts that the index, or a value near it, was compared with in one round. */
struct inner_bounds {
    uint64_t count;
    uint64_t sum;
};

static bool has_long_loop;
static bool is_started;
static bool has_left_a_loop;
static atomic_flag is_chosen = ATOMIC_FLAG_INIT;
static struct {
    const void *caller;
    uint32_t *frame;
    uint64_t bound;
    uint64_t index; /* In its latest round. */
    uint64_t limit; /* The one that it has been moved on to, or 0. */
    long rounds;
    struct inner_bounds inner, inner_before;
    uint32_t words[FRAME_WORDS];
    bool moves[FRAME_WORDS];
} loop;

static bool is_near(uint64_t one, uint64_t other)
{
    return one - other + NEARBY <= (uint64_t)2 * NEARBY;
}

static void jump(uint64_t index, uint64_t limit)
{
    const uint64_t step = index - loop.index;
    uint32_t highest = 0;
    for (size_t i = 0; i < FRAME_WORDS; i++) {
        loop.moves[i] = loop.frame[i] - loop.words[i] == step && is_near(loop.frame[i], index);
        highest = loop.moves[i] ? MAX(highest, loop.frame[i]) : highest;
    }
    /* A bound that stays behind is one that the loop also waits for, and must not be skipped. */
    const bool bounds_move = loop.inner.count == loop.inner_before.count &&
                             loop.inner.sum - loop.inner_before.sum == loop.inner.count * step;
    if (highest == 0 || step == 0 || step > NEARBY || (loop.limit == 0 && !bounds_move))
        fault_excuse();
    const uint32_t distance = (uint32_t)(((limit - highest) / step - ROUNDS_LEFT) * step);
    for (size_t i = 0; i < FRAME_WORDS; i++)
        loop.frame[i] += loop.moves[i] ? distance : 0;
    loop.limit = limit;
}

static void follow(uint64_t index)
{
    if (loop.limit > 0 && (int64_t)index < (int64_t)loop.index && is_near(loop.index, loop.limit)) {
        fault_excuse = NULL;
        fault_raise(FINDING_MISUSE,
                    "Integer overflow. This loop's index wraps round after %" PRIu64
                    ", so it never reaches %" PRIu64 ":\n%sGive it the type of the count.\n",
                    loop.index, loop.bound, fault_line(loop.caller));
    }
    if (index > UINT32_MAX) {
        memset(&loop, 0, sizeof loop);
        has_left_a_loop = true;
        atomic_flag_clear(&is_chosen);
        return;
    }
    if (++loop.rounds > 1 && (loop.limit == 0 || loop.index > loop.limit))
        jump(index, loop.limit == 0 ? INT32_MAX : UINT32_MAX);
    loop.index = index;
    loop.inner_before = loop.inner;
    loop.inner = (struct inner_bounds){0};
    memcpy(loop.words, loop.frame, sizeof loop.words);
}

/* Whether a word that moves with the index has just passed INT32_MAX, and as an int would be from
 * `least` to `most`. */
static bool has_wrapped(int64_t least, int64_t most)
{
    for (size_t i = 0; i < FRAME_WORDS && loop.limit == INT32_MAX; i++) {
        const int32_t word = (int32_t)loop.frame[i];
        if (loop.moves[i] && word < 0 && word >= least && word <= most)
            return true;
    }
    return false;
}

static void observe_inner(uint64_t low, uint64_t high, const void *caller)
{
    if (high <= UINT32_MAX) {
        loop.inner.count++;
        loop.inner.sum += high;
    } else if (has_wrapped((int64_t)high, (int64_t)high)) {
        fault_excuse = NULL;
        fault_raise(FINDING_MISUSE,
                    "Integer overflow. This line compares %" PRIu64
                    " with an int that has wrapped round to %" PRId64
                    ":\n%sGive that variable the type of the count.\n",
                    low, (int64_t)high, fault_line(caller));
    }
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
    } else if (caller == loop.caller && frame == loop.frame &&
               (left == loop.bound || right == loop.bound)) {
        follow(left == loop.bound ? right : left);
    } else if (is_near((uintptr_t)frame, (uintptr_t)loop.frame) && is_near(low, loop.index)) {
        observe_inner(low, high, caller);
    }
}

void fast_forward_note_overflow(uint32_t left, uint32_t right)
{
    if (!has_left_a_loop || is_near(left, INT32_MAX) || is_near(right, INT32_MAX))
        fault_excuse = NULL;
}

void fast_forward_note_negative_index(void)
{
    if (has_wrapped(INT32_MIN, -1))
        fault_excuse = NULL;
}

bool fast_forward_start(void (*finish)(void))
{
    if (!has_long_loop || is_started)
        return false;
    fault_excuse = finish;
    is_started = true;
    return true;
}
