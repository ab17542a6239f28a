/* Keeps the blocks in a list by age, and in a treap by address. That is a search tree which is also
 * a heap of pseudo-random priorities, so it stays shallow whatever the order of the calls. */
#include "blocks.h"

#include "generator.h"

#include <sys/param.h>

static struct block *root;
static struct block *oldest;
static struct block *newest;
static struct block *recent; /* The next search is usually for the same one. */
static uintptr_t high_end;   /* No block has reached past it. The stack usually lies there. */
static size_t next_number;
static size_t held;
static size_t held_at_reset;
static size_t peak;

static uintptr_t low_end(const struct block *block)
{
    return block->start - block->before;
}

static bool outranks(const struct block *one, const struct block *other)
{
    return generator_mix(one->start) > generator_mix(other->start);
}

/* The link that leads to the block, or the one in whose place it belongs. */
static struct block **link_for(const struct block *block)
{
    struct block **link = &root;
    while (*link && outranks(*link, block))
        link = low_end(block) < low_end(*link) ? &(*link)->lower : &(*link)->higher;
    return link;
}

void blocks_add(struct block *block)
{
    /* The subtree that it displaces is split between its two sides. */
    struct block **link = link_for(block);
    struct block **lower = &block->lower;
    struct block **higher = &block->higher;
    for (struct block *rest = *link; rest;) {
        if (low_end(rest) <= low_end(block)) {
            *lower = rest;
            rest = *(lower = &rest->higher);
        } else {
            *higher = rest;
            rest = *(higher = &rest->lower);
        }
    }
    *lower = *higher = block->newer = NULL;
    *link = block;
    high_end = MAX(high_end, block->start + block->size + block->after);

    block->number = blocks_next_number();
    block->older = newest;
    *(newest ? &newest->newer : &oldest) = block;
    newest = block;
    held += block->charged;
    peak = held > peak ? held : peak;
}

size_t blocks_next_number(void)
{
    return __atomic_fetch_add(&next_number, 1, __ATOMIC_RELAXED);
}

void blocks_free(struct block *block, struct site site)
{
    block->freed_at = site;
    held -= block->charged;
}

void blocks_remove(struct block *block)
{
    /* Its two sides are merged in its place. */
    struct block **link = link_for(block);
    struct block *lower = block->lower;
    struct block *higher = block->higher;
    while (lower && higher) {
        if (outranks(lower, higher)) {
            *link = lower;
            lower = *(link = &lower->higher);
        } else {
            *link = higher;
            higher = *(link = &higher->lower);
        }
    }
    *link = lower ? lower : higher;

    *(block->older ? &block->older->newer : &oldest) = block->newer;
    *(block->newer ? &block->newer->older : &newest) = block->older;
    recent = NULL;
}

struct block *blocks_find(uintptr_t address, size_t span)
{
    if (recent && span == 0 && address - recent->start < recent->size)
        return recent;
    if (address >= high_end)
        return NULL;
    struct block *last = NULL;
    for (struct block *block = root; block;) {
        const bool starts_before = low_end(block) <= address + span;
        last = starts_before ? block : last;
        block = starts_before ? block->higher : block->lower;
    }
    return last && address < last->start + last->size + last->after ? (recent = last) : NULL;
}

struct block *blocks_oldest(void)
{
    return oldest;
}

const struct site *blocks_first_leak(void)
{
    for (const struct block *block = oldest; block; block = block->newer)
        if (block->can_leak && !block_is_freed(block))
            return &block->made_at;
    return NULL;
}

size_t blocks_peak(void)
{
    return peak - held_at_reset;
}

void blocks_reset_peak(void)
{
    peak = held_at_reset = held;
}
