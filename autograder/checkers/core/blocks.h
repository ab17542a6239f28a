/* The blocks of memory that the checked code has been given. A checker places each block and owns
 * its structure. This module allocates nothing, so resetting the static variables empties it. */
#ifndef LABKIT_BLOCKS_H
#define LABKIT_BLOCKS_H

#include "sites.h"

struct block {
    uintptr_t start;
    size_t size;
    size_t before; /* A stray access within these margins is taken to mean this block. */
    size_t after;
    size_t charged;       /* What it adds to the peak. */
    const char *what;     /* If it stands for something else than memory, as in "A stream". */
    struct site made_at;  /* 0 for a variable. */
    struct site freed_at; /* 0 while it lives. */
    bool can_leak;        /* The checked code has to free it. */

    bool is_suspect; /* leaks.c keeps these two. */
    struct block *next_to_scan;

    size_t number; /* blocks.c keeps this, and the links. */
    struct block *lower, *higher, *older, *newer;
};

static inline bool block_is_freed(const struct block *block)
{
    return block->freed_at.address != 0;
}

/* Whether the access lies within the block, and the block lives. */
static inline bool block_holds(const struct block *block, uintptr_t address, size_t size)
{
    const size_t offset = address - block->start;
    return offset <= block->size && size <= block->size - offset && !block_is_freed(block);
}

void blocks_add(struct block *block);

/* Each call gives a higher number. A block takes one as it is added, so they tell what is older. */
size_t blocks_next_number(void);

/* A block that is freed can still be found, until it is removed. */
void blocks_free(struct block *block, struct site site);
void blocks_remove(struct block *block);

/* The last block whose margins reach into the bytes from address to address + span, or NULL. */
struct block *blocks_find(uintptr_t address, size_t span);

/* The others follow through `newer`. */
struct block *blocks_oldest(void);

/* Where the oldest block that has leaked was made, or NULL. */
const struct site *blocks_first_leak(void);

/* The most that has been held at once since the reset, over what was held then. */
size_t blocks_peak(void);
void blocks_reset_peak(void);

#endif
