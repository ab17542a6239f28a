/* Tells threads that wait in a loop from threads that are getting somewhere.
 *
 * `world` is a hash of all shared state, which returns to an earlier value when the state does. A
 * step repeats if its thread took it before in the same world. That only steers the scheduler: a
 * thread may be counting in a local variable. Proof that it is stuck needs its stack to repeat too.
 */
#include "progress.h"

#include "checkers/core/hash.h"
#include "generator.h"

enum {
    SEEN_SLOTS = 1024,
    LARGEST_STACK_COMPARED = 65536
};

struct seen {
    uint64_t key;
    uint64_t stamp;
};

static struct seen *seen;
static uint64_t seen_count;
static uint64_t world;
static uint64_t changes = 1;
static uint64_t last_news;
static struct {
    const void *address;
    size_t size;
    uint64_t before;
} open_write;

void progress_prepare(void)
{
    seen = reserve_memory(SEEN_SLOTS * sizeof *seen);
}

void progress_change(const void *address, uint64_t before, uint64_t after)
{
    if (before == after)
        return;
    const uint64_t salt = generator_mix((uintptr_t)address);
    world ^= generator_mix(salt + before) ^ generator_mix(salt + after);
    changes++;
    model.self->looping.last_change = model.steps;
}

void progress_finish_write(void)
{
    if (open_write.size > 0)
        progress_change(open_write.address, open_write.before,
                        hash_bytes(0, open_write.address, open_write.size));
    open_write.size = 0;
}

void progress_begin_write(const void *address, size_t size)
{
    progress_finish_write();
    open_write.before = hash_bytes(0, address, size);
    open_write.address = address;
    open_write.size = size;
}

void progress_news(void)
{
    world = generator_mix(world + 1);
    changes++;
    last_news = model.steps;
}

uint64_t progress_last_news(void)
{
    return last_news;
}

/* The table is forgotten whenever it is half full. Nothing is ever evicted, so the answers do not
 * depend on the keys' values, which change with where libraries are loaded. */
static bool seen_before(uint64_t key)
{
    const uint64_t stamp = model.generation << 32 | seen_count / (SEEN_SLOTS / 2);
    for (size_t slot = key % SEEN_SLOTS;; slot = (slot + 1) % SEEN_SLOTS) {
        if (seen[slot].stamp != stamp) {
            seen[slot] = (struct seen){key, stamp};
            seen_count++;
            return false;
        }
        if (seen[slot].key == key)
            return true;
    }
}

/* Brent's way to find a cycle: compare with one remembered state, and move that at doubling spans.
 */
static void look_for_lap(struct thread *self, uint64_t key)
{
    struct looping *looping = &self->looping;
    const size_t depth = (size_t)(self->stack_top - self->frame);
    const uint64_t stack =
        depth <= LARGEST_STACK_COMPARED ? hash_bytes(0, self->frame, depth) : model.steps;
    const uint64_t state = generator_mix(key + looping->noise) + stack;
    if (state == looping->anchor) {
        looping->laps++;
        looping->idle_since = looping->anchor_changes;
    } else if (++looping->since_anchor > looping->span) {
        looping->anchor = state;
        looping->span = 2 * looping->span + 1;
        looping->laps = 0;
    } else {
        return;
    }
    looping->anchor_changes = changes;
    looping->since_anchor = 0;
}

void progress_step(const void *object)
{
    progress_finish_write();
    struct thread *self = model.self;
    struct looping *looping = &self->looping;
    const uint64_t where =
        self->site.address + (self->site.caller << 24) + ((uint64_t)self->id << 56);
    const uint64_t key =
        generator_mix(generator_mix(where ^ world) + (uintptr_t)object + (looping->calls << 48));
    looping->world = world;
    if (self->depth > 0 && seen_before(key)) {
        looping->repeats++;
        look_for_lap(self, key);
    } else {
        looping->repeats = looping->span = looping->laps = looping->idle_since = 0;
        last_news = model.steps;
    }
}

void progress_resume(void)
{
    if (model.self->looping.world != world)
        model.self->looping.repeats = 0;
}

bool progress_is_idle(const struct thread *thread)
{
    return thread->looping.idle_since == changes;
}
