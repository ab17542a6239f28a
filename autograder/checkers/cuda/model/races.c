/* Each word of a region, or each byte once anything smaller is used, remembers its last store and
 * two other accesses since. */
#include "races.h"

#include "fault.h"
#include "order.h"

#include <string.h>
#include <sys/mman.h>

enum {
    WORD_GRAIN = 2,
    WIDEST_STORE = 16
};

struct cell {
    struct stamp store;
    struct stamp others[2];
};

struct race {
    const struct region *region; /* NULL for no race. */
    uintptr_t address;
    size_t size;
    struct stamp earlier;
    struct stamp later;
};

/* Two kinds of race are excused by what the lane does next. Threads may store the same value in one
 * place, and a plain read may give a loop on atomicCAS its first guess. */
static struct race second_store;
static unsigned char first_value[WIDEST_STORE];
static struct race early_reads[MOST_THREADS_IN_BLOCK];

static void add_access(struct text *text, struct stamp stamp)
{
    static const char *const verbs[] = {"reads it", "writes it", "reads it", "writes it",
                                        "changes it atomically"};
    text_add(text, "  ");
    fault_add_thread_of(text, stamp.thread, stamp.block_serial);
    text_printf(text, " %s at\n  ", verbs[stamp.access]);
    fault_add_line(text, stamp.code);
}

static const char *remedy(const struct race *race)
{
    if (race->earlier.block_serial != race->later.block_serial)
        return "Blocks run in any order. Give each element to one thread, or use an atomic.";
    if (access_is_store(race->earlier.access) && access_is_store(race->later.access))
        return "Is an index wrong? If one is meant to write after the other, that takes a barrier.";
    if (race->earlier.thread / WARP_SIZE == race->later.thread / WARP_SIZE)
        return "No __syncthreads() or __syncwarp() lies between them, and even the lanes of one "
               "warp\nneed not move in step.";
    return "No __syncthreads() lies between them, so either could come first.";
}

static _Noreturn void report(const struct race *race)
{
    struct text text = {0};
    const size_t offset = race->address - race->region->start;
    text_printf(&text, "Data race in %s memory, on element %zu of ",
                race->region->space == LABKIT_SHARED ? "shared" : "global", offset / race->size);
    region_add_name(&text, race->region);
    text_add(&text, ":\n");
    add_access(&text, race->earlier);
    add_access(&text, race->later);
    text_printf(&text, "%s\n", remedy(race));
    fault(&text);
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
    if (waits && early_reads[gpu.lane->number].region)
        report(&early_reads[gpu.lane->number]);
}

static void found(const struct race *race)
{
    if (access_is_store(race->earlier.access) && access_is_store(race->later.access) &&
        race->size <= WIDEST_STORE) {
        if (second_store.region && second_store.address == race->address)
            return;
        settle_store();
        second_store = *race;
        memcpy(first_value, (const void *)race->address, race->size);
    } else if (race->earlier.access == ACCESS_ATOMIC && race->later.access == ACCESS_READ) {
        early_reads[gpu.lane->number] = *race;
    } else {
        report(race);
    }
}

static bool conflict(enum access one, enum access other)
{
    static const bool table[5][5] = {
        [ACCESS_READ] = {[ACCESS_WRITE] = 1, [ACCESS_VOLATILE_WRITE] = 1, [ACCESS_ATOMIC] = 1},
        [ACCESS_WRITE] = {1, 1, 1, 1, 1},
        [ACCESS_VOLATILE_WRITE] = {[ACCESS_VOLATILE_WRITE] = 1}};
    return table[one][other] || table[other][one];
}

/* Shared memory is new in each block. */
static bool is_before(struct stamp stamp, const struct region *region)
{
    const uint32_t oldest = region->space == LABKIT_SHARED ? gpu.block_serial : gpu.first_serial;
    return stamp.block_serial < oldest || order_is_before(stamp);
}

static bool in_same_warp(struct stamp one, struct stamp other)
{
    return one.block_serial == other.block_serial &&
           one.thread / WARP_SIZE == other.thread / WARP_SIZE;
}

/* The two that are kept are as far apart as can be, so that a later store is unordered with one of
 * them if it is with any. */
static void keep(struct cell *cell, struct stamp now, const struct region *region)
{
    if (is_before(cell->others[0], region))
        cell->others[0] = now;
    else if (is_before(cell->others[1], region) || !in_same_warp(cell->others[0], now) ||
             in_same_warp(cell->others[0], cell->others[1]))
        cell->others[1] = now;
}

static void check(struct race *race, struct stamp earlier)
{
    if (earlier.block_serial >= gpu.first_serial && conflict(earlier.access, race->later.access) &&
        !is_before(earlier, race->region)) {
        race->earlier = earlier;
        found(race);
    }
}

static size_t cell_bytes(const struct region *region, unsigned grain)
{
    const size_t most = region->space == LABKIT_SHARED ? MOST_SHARED_BYTES : region->bytes;
    return ((most >> grain) + 1) * sizeof(struct cell);
}

void races_forget(struct region *region)
{
    if (region->cells)
        munmap(region->cells, cell_bytes(region, region->grain));
    region->cells = NULL;
}

static void set_grain(struct region *region, unsigned grain)
{
    struct cell *cells = regions_map(cell_bytes(region, grain));
    for (size_t i = 0; region->cells && i < region->bytes; i++) {
        const struct cell *old = &region->cells[i >> WORD_GRAIN];
        if (old->store.block_serial >= gpu.first_serial ||
            old->others[0].block_serial >= gpu.first_serial)
            cells[i] = *old;
    }
    races_forget(region);
    region->cells = cells;
    region->grain = grain;
}

void races_access(struct region *region, uintptr_t address, size_t size, enum access access,
                  code_t code)
{
    struct race *early = &early_reads[gpu.lane->number];
    if (early->region && (access != ACCESS_ATOMIC || address != early->address))
        report(early);
    early->region = NULL;

    const bool whole_words = (address | size) % (1 << WORD_GRAIN) == 0;
    if (!region->cells || (!whole_words && region->grain > 0))
        set_grain(region, whole_words ? WORD_GRAIN : 0);

    struct race race = {region, address, size, .later = order_now()};
    race.later.code = code;
    race.later.access = access;
    struct cell *cell = &region->cells[(address - region->start) >> region->grain];
    for (const struct cell *end = cell + (size >> region->grain); cell < end; cell++) {
        check(&race, cell->store);
        check(&race, cell->others[0]);
        check(&race, cell->others[1]);
        if (!access_is_store(access))
            keep(cell, race.later, region);
        else if (!second_store.region || second_store.address != address)
            *cell = (struct cell){.store = race.later};
    }
    if (access == ACCESS_ATOMIC || access == ACCESS_VOLATILE_READ)
        order_acquire();
}
