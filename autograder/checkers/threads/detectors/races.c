/* The race detector. For each aligned 8 bytes it keeps every access that no later one subsumes, so
 * it misses no race that the schedule's own ordering leaves. */
#include "races.h"

#include "checkers/threads/drawing/endings.h"

#include <inttypes.h>

enum {
    BUCKET_BITS = 20,
    BUCKET_STRIDE = 648055, /* Their number over the golden ratio. */
    MAX_ENTRIES = 1 << 23,
    MAX_ATOMICS = 1 << 21,
    WORD_BYTES = 8
};

/* Index 0 stands for none. An entry is an access, or if `atomic` is set an atomic variable. */
struct entry {
    uintptr_t word;
    struct site site;
    uint32_t next;
    uint32_t time;
    uint32_t atomic;
    uint32_t position; /* How many events came before it. */
    uint16_t thread;
    uint8_t bytes; /* One bit for each. */
    uint8_t access;
    bool in_task;
};

struct bucket {
    uint32_t generation;
    uint32_t first;
};

static struct bucket *buckets;
static struct entry *entries;
static uint32_t entry_count;
static uint32_t free_entries;
static struct store *atomics;
static uint32_t atomic_count;

void races_prepare(void)
{
    buckets = reserve_memory(sizeof *buckets << BUCKET_BITS);
    entries = reserve_memory(MAX_ENTRIES * sizeof *entries);
    atomics = reserve_memory(MAX_ATOMICS * sizeof *atomics);
}

/* Neighbouring words get neighbouring buckets, but each stack starts at a bucket far from the rest.
 */
static uint32_t *chain_of(uintptr_t word)
{
    const uintptr_t stack = word / (STACK_BYTES / WORD_BYTES);
    struct bucket *bucket = &buckets[(word + stack * BUCKET_STRIDE) % (1U << BUCKET_BITS)];
    if (bucket->generation != (uint32_t)model.generation)
        *bucket = (struct bucket){(uint32_t)model.generation, 0};
    return &bucket->first;
}

static struct entry *add_entry(uint32_t *chain, uintptr_t word, uint8_t bytes)
{
    uint32_t index = free_entries;
    if (index != 0)
        free_entries = entries[index].next;
    else if ((index = ++entry_count) == MAX_ENTRIES)
        fault_raise_as(FINDING_LIMIT, OUT_OF_ROOM,
                       "The checker follows at most %d million words of memory.",
                       MAX_ENTRIES >> 20);
    entries[index] = (struct entry){.word = word, .next = *chain, .bytes = bytes};
    *chain = index;
    return &entries[index];
}

static const char *advice_for(const struct entry *earlier, unsigned access)
{
    if (access & ACCESS_TEST)
        return "Either both were let in at once, or the lock is made of atomics whose memory "
               "orders are too weak.\n";
    if (earlier->in_task || model.self->in_task)
        return "A task may run at any time until something waits for it. Is a taskwait or a depend "
               "clause\nmissing, should a shared variable be firstprivate, or should each task use "
               "other memory?\n";
    return "";
}

static _Noreturn void report(const struct entry *earlier, unsigned access, struct site site)
{
    const struct event row = {.site = earlier->site,
                              .what = access_verb(earlier->access),
                              .outcome = "RACE",
                              .thread = earlier->thread};
    if (model.is_drawn)
        endings_draw_race(&row, earlier->position, access_verb(access), site,
                          earlier->word * WORD_BYTES + (uintptr_t)__builtin_ctz(earlier->bytes));
    if (!(access & ACCESS_TEST)) {
        model.record->earlier_position = earlier->position;
        model.record->earlier = row;
        model_add_event(access_verb(access), site)->outcome = "RACE";
    }
    fault_raise_as(FINDING_RACE, earlier->site.address ^ site.address,
                   "Data race in schedule %" PRIu64 ". Nothing orders these two accesses:\n%s%s%s",
                   model.plan.seed,
                   describe_thread(&model.threads[earlier->thread], access_verb(earlier->access),
                                   earlier->site, ""),
                   describe_thread(model.self, access_verb(access), site, ""),
                   advice_for(earlier, access));
}

static bool conflict(unsigned one, unsigned other)
{
    return ((one | other) & ACCESS_WRITE) && !(one & other & ACCESS_ATOMIC);
}

/* Whether all that could race with the earlier access would race with the later one too. */
static bool subsumes(unsigned later, unsigned earlier)
{
    return (later & ACCESS_WRITE) >= (earlier & ACCESS_WRITE) &&
           (later & ACCESS_ATOMIC) <= (earlier & ACCESS_ATOMIC);
}

/* Fills in all that says who made the access, and where. */
static void describe_access(struct entry *entry, unsigned access, struct site site)
{
    const struct thread *self = model.self;
    entry->site = site;
    entry->time = self->clock.times[self->id];
    entry->position = (uint32_t)model.record->event_count;
    entry->thread = (uint16_t)self->id;
    entry->access = (uint8_t)access;
    entry->in_task = self->in_task;
}

static void check_word(uintptr_t word, uint8_t bytes, unsigned access, struct site site)
{
    const struct thread *self = model.self;
    uint32_t *chain = chain_of(word);

    /* A loop that rereads what a whole team reads need not be compared with each of them again. */
    struct entry *latest = &entries[*chain];
    if (latest->word == word && latest->thread == self->id && latest->bytes == bytes &&
        latest->access == access && latest->time == self->clock.times[self->id]) {
        describe_access(latest, access, site);
        return;
    }
    for (uint32_t *link = chain; *link != 0;) {
        const uint32_t index = *link;
        struct entry *earlier = &entries[index];
        if (earlier->word == word && (earlier->bytes & bytes) && !earlier->atomic) {
            const bool ordered = earlier->time <= clock_time(&self->clock, earlier->thread);
            if (!ordered && conflict(access, earlier->access))
                report(earlier, access, site);
            if (ordered && subsumes(access, earlier->access))
                earlier->bytes &= (uint8_t)~bytes;
        }
        if (earlier->bytes == 0) {
            *link = earlier->next;
            earlier->next = free_entries;
            free_entries = index;
        } else {
            link = &earlier->next;
        }
    }
    if (!(access & ACCESS_FREE))
        describe_access(add_entry(chain, word, bytes), access, site);
}

void races_check(const void *address, size_t size, unsigned access, struct site site)
{
    /* Narrow writes are kept even then, for races_was_written: their values may look unset. */
    if (model.is_alone &&
        (!(access & ACCESS_WRITE) || (access & ACCESS_FREE) || size % sizeof(int) == 0))
        return;
    for (uintptr_t at = (uintptr_t)address; size > 0;) {
        const size_t offset = at % WORD_BYTES;
        const size_t count = size < WORD_BYTES - offset ? size : WORD_BYTES - offset;
        check_word(at / WORD_BYTES, (uint8_t)(((1U << count) - 1) << offset), access, site);
        at += count;
        size -= count;
    }
}

bool races_was_written(const void *address)
{
    const uintptr_t word = (uintptr_t)address / WORD_BYTES;
    const unsigned byte = 1U << (uintptr_t)address % WORD_BYTES;
    for (uint32_t i = *chain_of(word); i != 0; i = entries[i].next)
        if (entries[i].word == word && (entries[i].bytes & byte) &&
            (entries[i].access & ACCESS_WRITE))
            return true;
    return false;
}

struct store *races_last_store(const void *address)
{
    const uintptr_t word = (uintptr_t)address / WORD_BYTES;
    const uint8_t byte = (uint8_t)(1U << (uintptr_t)address % WORD_BYTES);
    uint32_t *chain = chain_of(word);
    for (uint32_t i = *chain; i != 0; i = entries[i].next)
        if (entries[i].atomic && entries[i].word == word && entries[i].bytes == byte)
            return &atomics[entries[i].atomic];

    if (++atomic_count == MAX_ATOMICS)
        fault_raise_as(FINDING_LIMIT, OUT_OF_ROOM,
                       "The checker follows at most %d atomic variables.", MAX_ATOMICS);
    add_entry(chain, word, byte)->atomic = atomic_count;
    atomics[atomic_count] = (struct store){0};
    return &atomics[atomic_count];
}
