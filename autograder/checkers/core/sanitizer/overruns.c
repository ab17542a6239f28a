/* Finds the variable or block that a bad access has run out of, and reports it. */
#include "sanitizer.h"

#include "checkers/core/blocks.h"
#include "checkers/core/checked_code.h"
#include "checkers/core/fault.h"
#include "checkers/core/huge.h"
#include "checkers/core/shadow.h"

#include <stdio.h>
#include <string.h>

/* The compiler puts this at the start of a frame that has gaps. */
#define FRAME_MAGIC 0x41b58ab3
struct frame_header {
    uintptr_t magic;
    const char *variables; /* Their number, then "OFFSET SIZE LENGTH name:line" for each. */
};

enum {
    /* Further than any frame or stack array reaches. */
    MAX_SEARCH_BYTES = 64 << 20,
    SMALL_FRAME_BYTES = 16 << 10
};

struct extent {
    uintptr_t start;
    size_t size;
    const char *origin; /* To follow "the 64". NULL if it is unknown. */
};

static enum poison poison_at(uintptr_t address)
{
    return (enum poison)(uint8_t)shadow_read(address);
}

/* The highest granule with that poison at or below the address, or 0. */
static uintptr_t search_down(uintptr_t address, enum poison poison, size_t reach)
{
    for (uintptr_t at = address - address % GRANULE_BYTES; address - at < reach;
         at -= GRANULE_BYTES)
        if (poison_at(at) == poison)
            return at;
    return 0;
}

static size_t distance(struct variable variable, uintptr_t address)
{
    const uintptr_t end = variable.start + variable.size;
    return address < variable.start ? variable.start - address : address < end ? 0 : address - end;
}

static struct variable nearest_local(uintptr_t bad, size_t reach)
{
    struct variable nearest = {0};
    uintptr_t frame = search_down(bad, POISON_FRAME_START, reach);
    while (frame != 0 && poison_at(frame - GRANULE_BYTES) == POISON_FRAME_START)
        frame -= GRANULE_BYTES;
    const struct frame_header *header = (const void *)frame;
    if (!header || header->magic != FRAME_MAGIC)
        return nearest;
    const char *at = header->variables + strcspn(header->variables, " ");
    size_t offset, size, length;
    for (int used; sscanf(at, "%zu %zu %zu %n", &offset, &size, &length, &used) == 3;
         at += length) {
        at += used;
        const struct variable variable = {at, frame + offset, size};
        if (!nearest.name || distance(variable, bad) < distance(nearest, bad))
            nearest = variable;
    }
    return nearest;
}

struct variable sanitizer_find_local(uintptr_t address)
{
    const struct variable nearest = nearest_local(address, SMALL_FRAME_BYTES);
    return address - nearest.start < nearest.size ? nearest : (struct variable){0};
}

static struct extent find_local(uintptr_t bad)
{
    const struct variable nearest = nearest_local(bad, MAX_SEARCH_BYTES);
    if (!nearest.name)
        return (struct extent){0};
    return (struct extent){nearest.start, nearest.size,
                           phrase_format("in the local variable '%.*s'",
                                         (int)strcspn(nearest.name, ": "), nearest.name)};
}

static struct extent find_stack_array(uintptr_t bad)
{
    uintptr_t start = search_down(bad, POISON_BEFORE_ALLOCA, MAX_SEARCH_BYTES);
    while (poison_at(start) == POISON_BEFORE_ALLOCA)
        start += GRANULE_BYTES;
    return (struct extent){start, shadow_find_poison(start, MAX_SEARCH_BYTES),
                           "in a variable-length array"};
}

static struct extent find_global(uintptr_t bad)
{
    for (const struct globals *file = checked_globals; file; file = file->next)
        for (const struct global *global = file->list; global < file->list + file->count; global++)
            if (bad - global->start < global->size_with_gap)
                return (struct extent){global->start, global->size,
                                       strchr("*<.", *global->name)
                                           ? "in a string literal"
                                           : phrase_format("in the variable '%s'", global->name)};
    return (struct extent){0};
}

static struct extent find_block(uintptr_t bad)
{
    const struct block *block = blocks_find(bad, 0);
    if (!block)
        return (struct extent){0};
    return (struct extent){block->start, block->size,
                           is_checked_code((const void *)block->made_at.address)
                               ? phrase_format("from %s", mark_site(block->made_at))
                               : "in an array that the test gave it"};
}

static struct extent find_extent(uintptr_t bad)
{
    const bool is_partial = shadow_read(bad) > 0;
    switch (poison_at(is_partial ? bad + GRANULE_BYTES : bad)) {
    case POISON_HEAP:
        return find_block(bad);
    case POISON_GLOBAL:
        return find_global(bad);
    case POISON_BEFORE_ALLOCA:
    case POISON_AFTER_ALLOCA:
        return find_stack_array(bad);
    default:
        return find_local(bad);
    }
}

void sanitizer_check(const void *address, size_t size, bool stores, const void *caller)
{
    if (!is_checked_code(caller))
        return;
    if (huge_accesses_left > 0) {
        huge_check_address(address, caller);
        huge_spend(size / GRANULE_BYTES + (size < GRANULE_BYTES));
    }
    const size_t offset = shadow_find_poison((uintptr_t)address, size);
    if (offset == size)
        return;
    const uintptr_t bad = (uintptr_t)address + offset;
    const char *verb = stores ? "writes" : "reads";
    const struct block *block = poison_at(bad) == POISON_HEAP ? blocks_find(bad, 0) : NULL;
    if (block && block_is_freed(block))
        fault_raise_as(FINDING_MEMORY, (uintptr_t)caller,
                       "Use after free. This line %s memory that was freed at %s:\n%s", verb,
                       mark_site(block->freed_at), fault_line(caller));

    const struct extent extent = find_extent(bad);
    const char *where =
        !extent.origin ? "outside its variable"
        : bad < extent.start
            ? phrase_format("%zu bytes before the start of the %zu %s",
                            (size_t)(extent.start - bad), extent.size, extent.origin)
            : phrase_format("up to byte %zu of the %zu %s",
                            (size_t)((uintptr_t)address + size - extent.start), extent.size,
                            extent.origin);
    fault_raise_as(FINDING_MEMORY, (uintptr_t)caller, "Out of bounds. This line %s %s:\n%s", verb,
                   where, fault_line(caller));
}
