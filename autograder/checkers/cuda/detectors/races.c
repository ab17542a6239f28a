/* Finds the races between the accesses that race_cells.h keeps, and words them. */
#include "detectors.h"

#include "checkers/cuda/state/culprits.h"
#include "race_cells.h"

#include <string.h>
#include <sys/mman.h>

enum {
    MAX_STORE_BYTES = 256,
    MAX_GUESSES = 64
};

struct race {
    const struct region *region; /* NULL for no race. */
    uintptr_t address;
    size_t size;
    struct stamp earlier;
    struct stamp later;
    bool both_update; /* The earlier thread read it with the same code, and then wrote it. */
};

/* Two kinds of race are excused by what the lane does next. Threads may store the same value in one
 * place. And a plain read may be a guess: it decides whether to try an atomic, or what to try. */
static struct race second_store;
static unsigned char first_value[MAX_STORE_BYTES];
static struct race early_reads[MAX_THREADS_IN_BLOCK];

/* Code is known to guess once any lane has gone from it straight to such an atomic. */
static code_t guesses[MAX_GUESSES];
static size_t guess_count;

static bool is_guess(code_t code)
{
    for (size_t i = 0; i < guess_count && i < MAX_GUESSES; i++)
        if (guesses[i] == code)
            return true;
    return false;
}

static void record_guess(uintptr_t address, enum access access, code_t code)
{
    struct lane *self = gpu.lane;
    if (access == ACCESS_TRY && self->last_read == address && !is_guess(self->last_read_at))
        guesses[guess_count++ % MAX_GUESSES] = self->last_read_at;
    self->last_read = access == ACCESS_READ ? address : 0;
    self->last_read_at = code;
}

static const char *describe_access(struct stamp stamp)
{
    return phrase_format("  %s %s at\n  %s", describe_thread(stamp.thread, stamp.block_serial),
                         access_is_atomic(stamp.access)  ? "changes it atomically"
                         : access_is_store(stamp.access) ? "writes it"
                                                         : "reads it",
                         mark_line(stamp.code));
}

static void blame(const struct race *race, struct stamp stamp, size_t element)
{
    const char *verb = access_is_atomic(stamp.access)  ? "updates"
                       : access_is_store(stamp.access) ? "writes"
                                                       : "reads";
    const char *name = race->region->name;
    culprits_add_thread(describe_thread(stamp.thread, stamp.block_serial),
                        name && !strchr(name, ' ')
                            ? phrase_format("%s %s[%zu]", verb, name, element)
                            : phrase_format("%s element %zu", verb, element),
                        stamp.code);
}

static bool are_on_one_line(code_t one, code_t other)
{
    struct place *places = places_find_own((const uintptr_t[]){one, other}, 2);
    const bool same = places[0].line == places[1].line;
    places_free(places, 2);
    return same;
}

/* A thread that reads a tile and later fills it anew also reads and writes, but on two lines. */
static const char *remedy(const struct race *race)
{
    const bool is_shared = race->region->space == LABKIT_SHARED;
    const bool mixes =
        access_is_atomic(race->earlier.access)
            ? race->later.access == ACCESS_WRITE
            : race->earlier.access == ACCESS_WRITE && access_is_atomic(race->later.access);
    if (mixes && !is_shared)
        return "A plain store has no order with other threads' atomics. If it gives the first "
               "value, do that before the launch.";
    if (race->both_update && !access_is_atomic(race->later.access) &&
        (!is_shared || are_on_one_line(race->earlier.code, race->later.code)))
        return "Both read it and write it back, so one's work can be lost. Use an atomic, or give "
               "each thread an element of its own.";
    if (race->earlier.block_serial != race->later.block_serial)
        return "Blocks run in any order. Give each element to one thread, or use an atomic.";
    if (access_is_store(race->earlier.access) && access_is_store(race->later.access))
        return "Is an index wrong? If one is meant to write after the other, that takes a barrier.";
    if (race->earlier.thread / WARP_SIZE == race->later.thread / WARP_SIZE)
        return "No __syncthreads() or __syncwarp() lies between them, and even the lanes of one "
               "warp need not move in step, with or without volatile.";
    return "No __syncthreads() lies between them, so either could come first.";
}

__attribute__((noinline)) static _Noreturn void report(const struct race *race)
{
    const bool is_shared = race->region->space == LABKIT_SHARED;
    const bool needs_fence =
        !is_shared && access_is_store(race->earlier.access) && gpu.lane->acquired;
    const size_t element = (race->address - race->region->block.start) / race->size;
    blame(race, race->earlier, element);
    blame(race, race->later, element);
    fault_raise(
        FINDING_RACE, "Data race in %s memory, on element %zu of %s:\n%s%s%s\n%s",
        is_shared ? "shared" : "global", element, region_name(race->region),
        describe_access(race->earlier), describe_access(race->later), remedy(race),
        needs_fence
            ? "A flag or a lock orders them only if a __threadfence() comes before its release.\n"
            : "");
}

static void settle_store(void)
{
    if (second_store.region &&
        memcmp((const void *)second_store.address, first_value, second_store.size) != 0)
        report(&second_store);
    second_store.region = NULL;
}

void races_settle(bool waits)
{
    settle_store();
    struct lane *self = gpu.lane;
    if (waits && early_reads[self->number].region)
        report(&early_reads[self->number]);
    self->has_suspect = early_reads[self->number].region != NULL;
}

void races_abandon_block(void)
{
    memset(early_reads, 0, sizeof early_reads);
    second_store.region = NULL;
}

static void found(const struct race *race)
{
    if (access_is_store(race->earlier.access) && access_is_store(race->later.access) &&
        race->size <= MAX_STORE_BYTES) {
        if (second_store.region && second_store.address == race->address)
            return;
        settle_store();
        second_store = *race;
        memcpy(first_value, (const void *)race->address, race->size);
    } else if (race->earlier.access == ACCESS_TRY && race->later.access == ACCESS_READ) {
        if (!is_guess(race->later.code))
            early_reads[gpu.lane->number] = *race;
    } else if (race->later.access != ACCESS_TRY || race->earlier.access != ACCESS_READ ||
               !is_guess(race->earlier.code)) {
        report(race);
    }
}

static bool conflict(enum access one, enum access other)
{
    static const bool table[][ACCESS_ATOMIC + 1] = {
        [ACCESS_READ] = {[ACCESS_WRITE] = 1, [ACCESS_VOLATILE_WRITE] = 1, [ACCESS_ATOMIC] = 1},
        [ACCESS_WRITE] = {1, 1, 1, 1, 1},
        [ACCESS_VOLATILE_WRITE] = {[ACCESS_VOLATILE_WRITE] = 1},
        [ACCESS_ATOMIC] = {0}};
    one = access_is_atomic(one) ? ACCESS_ATOMIC : one;
    other = access_is_atomic(other) ? ACCESS_ATOMIC : other;
    return table[one][other] || table[other][one];
}

static inline struct viewpoint viewpoint_in(const struct region *region)
{
    return (struct viewpoint){moment_now(), region->space == LABKIT_SHARED, false};
}

static bool is_same_thread(struct stamp one, struct stamp other)
{
    return one.block_serial == other.block_serial && one.thread == other.thread;
}

static void check(struct race *race, struct stamp earlier)
{
    if (earlier.block_serial >= gpu.first_serial && conflict(earlier.access, race->later.access) &&
        !cell_is_before(&earlier, viewpoint_in(race->region))) {
        race->earlier = earlier;
        found(race);
    }
}

static size_t cell_bytes(const struct region *region, unsigned grain)
{
    const size_t bytes = region->space == LABKIT_SHARED ? MAX_SHARED_BYTES : region->block.size;
    return ((bytes >> grain) + 1) * sizeof(struct cell);
}

void races_forget(struct region *region)
{
    if (region->cells)
        munmap(region->cells, cell_bytes(region, region->grain));
    region->cells = NULL;
}

__attribute__((noinline)) static void set_grain(struct region *region, unsigned grain)
{
    struct cell *cells = reserve_memory(cell_bytes(region, grain));
    for (size_t i = 0; region->cells && i < region->block.size; i++) {
        const struct cell *old = &region->cells[i >> WORD_GRAIN];
        if (old->store.block_serial || old->others[0].block_serial)
            cells[i] = *old;
    }
    races_forget(region);
    region->cells = cells;
    region->grain = grain;
    gpu.epoch++;
}

static bool may_be_flag(const struct cell *cell, const struct region *region)
{
    return region->space != LABKIT_SHARED || cell->store.access == ACCESS_VOLATILE_WRITE ||
           access_is_atomic(cell->others[0].access) || access_is_atomic(cell->others[1].access);
}

__attribute__((noinline)) static void check_cell(const struct cell *cell,
                                                 const struct region *region, uintptr_t address,
                                                 size_t size, enum access access, code_t code)
{
    struct race race = {region, address, size, .later = order_now(access, code)};
    race.both_update =
        cell->others[0].code == race.later.code && is_same_thread(cell->others[0], cell->store);
    check(&race, cell->store);
    race.both_update = false;
    check(&race, cell->others[0]);
    check(&race, cell->others[1]);
}

__attribute__((flatten)) void races_access(struct region *region, uintptr_t address, size_t size,
                                           enum access access, code_t code)
{
    struct race *early = &early_reads[gpu.lane->number];
    if (early->region && (access != ACCESS_TRY || address != early->address))
        report(early);
    early->region = NULL;
    record_guess(address, access, code);

    const bool whole_words = (address | size) % WORD_BYTES == 0;
    if (!region->cells || (!whole_words && region->grain > 0))
        set_grain(region, whole_words ? WORD_GRAIN : 0);
    struct cell *cell = &region->cells[(address - region->block.start) >> region->grain];
    const bool acquires =
        access_is_atomic(access) || (access == ACCESS_VOLATILE_READ && may_be_flag(cell, region));
    const struct viewpoint view = viewpoint_in(region);
    for (const struct cell *end = cell + (size >> region->grain); cell < end; cell++) {
        if (cell_may_race(cell, access, view))
            check_cell(cell, region, address, size, access, code);
        if (!access_is_store(access))
            cell_keep_other(cell, access, code, view);
        else if (!second_store.region || second_store.address != address)
            cell_keep_store(cell, access, code, view);
    }
    gpu.lane->acquired |= acquires;
    gpu.lane->has_suspect = early->region || second_store.region;
}
