/* The race detector. For each aligned 8 bytes it keeps every access that no later one subsumes, so
 * it misses no race that the schedule's own ordering leaves. */
#include "races.h"

#include <inttypes.h>

enum {
    BUCKET_BITS = 18,
    MAX_ENTRIES = 1 << 23,
    MAX_ATOMICS = 1 << 21,
    WORD_BYTES = 8
};

/* Index 0 stands for none. An entry is an access, or if `published` is set an atomic variable. */
struct entry {
    uintptr_t word;
    struct site site;
    uint32_t next;
    uint32_t time;
    uint32_t published;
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
static struct published *atomics;
static uint32_t atomic_count;

void races_prepare(void)
{
    buckets = reserve_memory(sizeof *buckets << BUCKET_BITS);
    entries = reserve_memory(MAX_ENTRIES * sizeof *entries);
    atomics = reserve_memory(MAX_ATOMICS * sizeof *atomics);
}

static uint32_t *chain_of(uintptr_t word)
{
    struct bucket *bucket = &buckets[(word + (word >> BUCKET_BITS) * 67) % (1U << BUCKET_BITS)];
    if (bucket->generation != (uint32_t)model.generation)
        *bucket = (struct bucket){(uint32_t)model.generation, 0};
    return &bucket->first;
}

static void add_entry(uint32_t *chain, struct entry entry)
{
    uint32_t index = free_entries;
    if (index != 0)
        free_entries = entries[index].next;
    else if ((index = ++entry_count) == MAX_ENTRIES)
        fault_raise(FINDING_LIMIT, "The checker follows at most %d million words of memory.",
                    MAX_ENTRIES >> 20);
    entry.next = *chain;
    entries[index] = entry;
    *chain = index;
}

static const char *advice_for(const struct entry *earlier, const struct entry *later)
{
    if (later->access & ACCESS_TEST)
        return "Either both were let in at once, or the lock is made of atomics whose memory "
               "orders are too weak.\n";
    if (earlier->in_task || later->in_task)
        return "A task may run at any time until something waits for it. Is a taskwait or a depend "
               "clause\nmissing, should a shared variable be firstprivate, or should each task use "
               "other memory?\n";
    return "";
}

static _Noreturn void report(const struct entry *earlier, const struct entry *later)
{
    if (!(later->access & ACCESS_TEST)) {
        model.record->earlier_position = earlier->position;
        model.record->earlier = (struct event){.site = earlier->site,
                                               .what = access_verb(earlier->access),
                                               .outcome = "RACE",
                                               .thread = earlier->thread};
        model_add_event(access_verb(later->access), later->site)->outcome = "RACE";
    }
    fault_raise_as(FINDING_RACE, earlier->site.address ^ later->site.address,
                   "Data race in schedule %" PRIu64 ". Nothing orders these two accesses:\n%s%s%s",
                   model.plan.seed,
                   describe_thread(&model.threads[earlier->thread], access_verb(earlier->access),
                                   earlier->site, ""),
                   describe_thread(model.self, access_verb(later->access), later->site, ""),
                   advice_for(earlier, later));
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

static bool repeats(const struct entry *later, const struct entry *earlier)
{
    return later->word == earlier->word && later->thread == earlier->thread &&
           later->time == earlier->time && later->bytes == earlier->bytes &&
           later->access == earlier->access && later->in_task == earlier->in_task;
}

static void check_word(struct entry access)
{
    const struct clock *clock = &model.self->clock;
    uint32_t *chain = chain_of(access.word);

    /* A loop that rereads what a whole team reads need not be compared with each of them again. */
    if (*chain != 0 && repeats(&access, &entries[*chain])) {
        entries[*chain].site = access.site;
        entries[*chain].position = access.position;
        return;
    }
    for (uint32_t *link = chain; *link != 0;) {
        const uint32_t index = *link;
        struct entry *earlier = &entries[index];
        if (earlier->word == access.word && (earlier->bytes & access.bytes) &&
            !earlier->published) {
            const bool ordered = earlier->time <= clock_time(clock, earlier->thread);
            if (!ordered && conflict(access.access, earlier->access))
                report(earlier, &access);
            if (ordered && subsumes(access.access, earlier->access))
                earlier->bytes &= (uint8_t)~access.bytes;
        }
        if (earlier->bytes == 0) {
            *link = earlier->next;
            earlier->next = free_entries;
            free_entries = index;
        } else {
            link = &earlier->next;
        }
    }
    if (!(access.access & ACCESS_FREE))
        add_entry(chain, access);
}

void races_check(const void *address, size_t size, unsigned access, struct site site)
{
    const struct thread *self = model.self;
    struct entry entry = {.site = site,
                          .time = self->clock.times[self->id],
                          .position = (uint32_t)model.record->event_count,
                          .thread = (uint16_t)self->id,
                          .access = (uint8_t)access,
                          .in_task = self->in_task};
    for (uintptr_t at = (uintptr_t)address; size > 0;) {
        const size_t offset = at % WORD_BYTES;
        const size_t count = size < WORD_BYTES - offset ? size : WORD_BYTES - offset;
        entry.word = at / WORD_BYTES;
        entry.bytes = (uint8_t)(((1U << count) - 1) << offset);
        check_word(entry);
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

struct published *races_published(const void *address)
{
    const uintptr_t word = (uintptr_t)address / WORD_BYTES;
    const uint8_t byte = (uint8_t)(1U << (uintptr_t)address % WORD_BYTES);
    uint32_t *chain = chain_of(word);
    for (uint32_t i = *chain; i != 0; i = entries[i].next)
        if (entries[i].published && entries[i].word == word && entries[i].bytes == byte)
            return &atomics[entries[i].published];

    if (++atomic_count == MAX_ATOMICS)
        fault_raise(FINDING_LIMIT, "The checker follows at most %d atomic variables.", MAX_ATOMICS);
    add_entry(chain, (struct entry){.word = word, .bytes = byte, .published = atomic_count});
    atomics[atomic_count] = (struct published){0};
    return &atomics[atomic_count];
}
