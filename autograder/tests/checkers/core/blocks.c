/* blocks SEED: adds, frees and removes blocks at random, and compares every answer of
 * checkers/core/blocks.c with that of a plain search. */
#include "checkers/core/blocks.h"

#include "generator.h"

#include <assert.h>
#include <stdlib.h>

/* Each slot has room for one block and its margins. */
enum {
    SLOTS = 200,
    SLOT_BYTES = 64,
    STEPS = 50000
};

static struct block slots[SLOTS];
static size_t held;
static size_t peak;

static const struct block *search(uintptr_t address, size_t span)
{
    const struct block *last = NULL;
    for (const struct block *block = slots; block < slots + SLOTS; block++)
        if (block->start != 0 && block->start - block->before <= address + span &&
            address < block->start + block->size + block->after)
            last = block;
    return last;
}

/* Each block is made at the number of its step, so the oldest has the lowest. */
static const struct site *search_for_leak(void)
{
    const struct site *first = NULL;
    for (const struct block *block = slots; block < slots + SLOTS; block++)
        if (block->can_leak && !block_is_freed(block) &&
            (!first || block->made_at.address < first->address))
            first = &block->made_at;
    return first;
}

static void change(struct generator *numbers, struct site site)
{
    const size_t slot = generator_below(numbers, SLOTS);
    struct block *block = &slots[slot];
    if (block->start == 0) {
        block->start = slot * SLOT_BYTES + 16;
        block->charged = block->size = generator_below(numbers, 32);
        block->before = generator_below(numbers, 16);
        block->after = 1 + generator_below(numbers, 16);
        block->can_leak = generator_below(numbers, 2);
        block->made_at = site;
        blocks_add(block);
        held += block->size;
        peak = held > peak ? held : peak;
    } else if (!block_is_freed(block)) {
        assert(block_holds(block, block->start, block->size));
        assert(!block_holds(block, block->start + 1, block->size));
        assert(!block_holds(block, block->start - 1, 1));
        blocks_free(block, site);
        assert(!block_holds(block, block->start, 0));
        held -= block->size;
    } else {
        blocks_remove(block);
        *block = (struct block){0};
    }
}

int main(int argc, char **argv)
{
    struct generator numbers = {argc > 1 ? strtoull(argv[1], NULL, 10) : 1};
    for (uintptr_t step = 1; step <= STEPS; step++) {
        change(&numbers, (struct site){step, 0});
        const uintptr_t address = generator_below(&numbers, SLOTS * SLOT_BYTES);
        const size_t span = step % 2 == 0 ? 0 : generator_below(&numbers, 3 * SLOT_BYTES);
        assert(blocks_find(address, span) == search(address, span));
        assert(blocks_find(address + 1, 0) == search(address + 1, 0));
        assert(blocks_first_leak() == search_for_leak());
        assert(blocks_peak() == peak);
    }
    assert(blocks_first_leak());
    blocks_reset_peak();
    assert(blocks_peak() == 0);
    return 0;
}
