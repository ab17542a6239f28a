/* counters.h. It does not know where a field starts or ends. It treats memory as 64-bit words, each
 * of which is first + rounds * step until some field in it wraps. A field of any width wraps with
 * the first carry into some bit, so each such carry is left for the student's own code to make. */
#include "checkers/threads/counters.h"

#include "checkers/core/blocks.h"
#include "checkers/core/checked_code.h"
#include "checkers/core/sanitizer/sanitizer.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/model/model.h"
#include "generator.h"

#include <sys/param.h>

enum {
    WARM_UP_ROUNDS = 2,
    LEAD = COUNTERS_ROUNDS / 2,
    MAX_WORDS = 1 << 14,
    LEAST_LIMIT = 256, /* A smaller one is reached before any round is skipped. */
    LEAST_NEGATIVE = -65536
};

static const uint64_t max_rounds = ((uint64_t)1 << 32) + COUNTERS_ROUNDS;
static const uint64_t top_bits_of_bytes = 0x8080808080808080;

struct word {
    void *address;
    size_t size;
    uint64_t first;
    uint64_t step;
};

struct history {
    bool (*round)(void *);
    void *object;
    uint64_t rounds; /* Since the words had their first values. */
    uint64_t outside;
    size_t count;
    struct word *words;
};

static void add_words(struct history *history, uintptr_t start, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t), history->count++) {
        if (!history->words)
            continue;
        struct word *word = &history->words[history->count];
        *word = (struct word){(void *)(start + at), MIN(size - at, sizeof(uint64_t)), 0, 0};
        memcpy(&word->first, word->address, word->size);
    }
}

/* Only counts them, while there is no array for them. */
static void list_words(struct history *history)
{
    history->count = 0;
    for (const struct block *block = blocks_oldest(); block; block = block->newer)
        if (block->can_leak && !block_is_freed(block))
            add_words(history, block->start, block->size);
    for (const struct globals *file = checked_globals; file; file = file->next)
        for (size_t i = 0; i < file->count; i++)
            add_words(history, file->list[i].start, file->list[i].size);
}

/* A hash of the state that is not in the words: which blocks live, and the semaphores' tokens. */
static uint64_t hash_outside(void)
{
    uint64_t hash = 0;
    for (const struct block *block = blocks_oldest(); block; block = block->newer)
        if (block->can_leak)
            hash = generator_mix(hash + 1 + block_is_freed(block));
    for (uint32_t i = 0; i < model.object_count; i++)
        if (model.objects[i].count != 0)
            hash = generator_mix(generator_mix(hash + i) + (uint64_t)model.objects[i].count);
    return hash;
}

/* Such a thread could keep a counter on its stack. */
static bool has_own_thread(void)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (model.threads[i].by_student && model.threads[i].state != THREAD_ENDED)
            return true;
    return false;
}

static bool is_as_predicted(const struct word *word, uint64_t rounds)
{
    const uint64_t value = word->first + rounds * word->step;
    return memcmp(word->address, &value, word->size) == 0;
}

/* Makes one round. Returns whether it worked, and changed just what the first one did. */
static bool advance(struct history *history)
{
    bool steady = history->round(history->object) && hash_outside() == history->outside;
    history->rounds++;
    for (size_t i = 0; i < history->count; i++)
        steady &= is_as_predicted(&history->words[i], history->rounds);
    return steady;
}

static void move_to(struct history *history, uint64_t rounds)
{
    progress_finish_write();
    history->rounds = rounds;
    for (size_t i = 0; i < history->count; i++) {
        const struct word *word = &history->words[i];
        const uint64_t value = word->first + rounds * word->step;
        if (!is_as_predicted(word, rounds))
            memcpy(word->address, &value, word->size);
    }
    progress_made();
}

/* A comparison with a large number may be the object's own wrap, which a skip would jump over. */
static bool has_own_limit;

static void note_comparison(uint64_t left, uint64_t right)
{
    const uint64_t larger = MAX(left, right);
    has_own_limit |= larger >= LEAST_LIMIT && larger < (uint32_t)LEAST_NEGATIVE;
}

static bool warm_up(const struct history *history)
{
    bool works = true;
    has_own_limit = false;
    sanitizer_on_compare = note_comparison;
    for (int i = 0; works && i < WARM_UP_ROUNDS; i++)
        works = history->round(history->object);
    sanitizer_on_compare = NULL;
    return works && !has_own_limit;
}

/* False unless some word rises steadily. One that falls borrows, which this does not follow. */
static bool find_steps(struct history *history)
{
    if (!warm_up(history))
        return false;
    list_words(history);
    if (history->count > MAX_WORDS || has_own_thread())
        return false;
    history->words = SCRATCH_ARRAY(struct word, history->count);
    list_words(history);
    history->outside = hash_outside();
    if (!history->round(history->object) || hash_outside() != history->outside)
        return false;
    history->rounds = 1;

    uint64_t all_steps = 0;
    for (struct word *word = history->words; word < history->words + history->count; word++) {
        memcpy(&word->step, word->address, word->size);
        word->step -= word->first;
        all_steps |= word->step;
    }
    return all_steps != 0 && !(all_steps & top_bits_of_bytes) && advance(history);
}

/* The first round after `rounds` in which the word carries into a bit that it never has before. */
static uint64_t next_carry_of(const struct word *word, uint64_t rounds, bool only_of_types)
{
    uint64_t next = UINT64_MAX;
    for (unsigned width = 1; width <= 64 && word->step != 0; width++) {
        const uint64_t mask = UINT64_MAX >> (64 - width);
        if ((word->step & mask) == 0 || (only_of_types && (width + 1) % 8 > 1))
            continue;
        const uint64_t carry = (~word->first & mask) / (word->step & mask) + 1;
        next = carry > rounds ? MIN(next, carry) : next;
    }
    return next;
}

/* With only_of_types, the carries that end the range of a signed or an unsigned type. The rounds
 * are a counter too, since an index may wrap at a power of two times the capacity. */
static uint64_t next_carry(const struct history *history, uint64_t rounds, bool only_of_types)
{
    const struct word all_rounds = {.first = WARM_UP_ROUNDS, .step = 1};
    uint64_t next = only_of_types ? UINT64_MAX : next_carry_of(&all_rounds, rounds, false);
    for (size_t i = 0; i < history->count; i++) {
        const uint64_t carry = next_carry_of(&history->words[i], rounds, only_of_types);
        next = MIN(next, carry);
    }
    return next;
}

/* False if the object had wrapped at some number between, so that it could never be in that state.
 */
static bool skip_to(struct history *history, uint64_t rounds)
{
    const uint64_t before = history->rounds;
    move_to(history, rounds - 1);
    if (advance(history))
        return true;
    move_to(history, before);
    return false;
}

void counters_run_ahead(bool (*round)(void *), void (*test)(void *, long), void *object)
{
    struct history history = {.round = round, .object = object};
    for (bool steady = find_steps(&history); steady;) {
        const uint64_t carry = next_carry(&history, history.rounds, false);
        if (carry > max_rounds ||
            (carry > history.rounds + LEAD && !skip_to(&history, carry - LEAD)))
            return;
        const uint64_t start = history.rounds;
        for (int i = 0; steady && i < COUNTERS_ROUNDS; i++)
            steady = advance(&history);
        if (steady && next_carry(&history, start, true) > history.rounds)
            continue;
        if (hash_outside() != history.outside)
            return;

        move_to(&history, start);
        test(object, (long)(WARM_UP_ROUNDS + start));
        steady &= hash_outside() == history.outside;
        if (steady)
            move_to(&history, start + COUNTERS_ROUNDS);
    }
}
