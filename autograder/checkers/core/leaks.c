/* A mark-and-sweep search of the blocks, in which any word may be a pointer. */
#include "leaks.h"

#include "blocks.h"
#include "checked_code.h"
#include "fault.h"

#include <string.h>

bool leaks_fail_tests;
void (*leaks_check_first)(size_t since);

void leaks_raise(const char *what, const char *never, struct site made_at)
{
    /* A function of the lab's header may have made it for its caller. */
    const char *line =
        made_at.caller
            ? phrase_format(" %s",
                            mark_stack((const uintptr_t[]){made_at.address, made_at.caller}, 2))
            : mark_line(made_at.address);
    fault_raise_as(FINDING_MEMORY, made_at.address, "Leak. %s from this line is never %s:\n%s",
                   what, never, line);
}

/* Pushes each suspect that the bytes point into, which is then no longer one. */
static struct block *scan_words(uintptr_t start, size_t size, struct block *stack)
{
    for (uintptr_t word; size >= sizeof word; start += sizeof word, size -= sizeof word) {
        memcpy(&word, (const void *)start, sizeof word);
        struct block *block = blocks_find(word, 0);
        if (block && block->is_suspect && block_holds(block, word, 0)) {
            block->is_suspect = false;
            block->next_to_scan = stack;
            stack = block;
        }
    }
    return stack;
}

void leaks_check(size_t since)
{
    if (leaks_check_first)
        leaks_check_first(since);
    bool has_suspect = false;
    for (struct block *block = blocks_oldest(); block; block = block->newer) {
        block->is_suspect = block->can_leak && !block_is_freed(block) && block->number >= since;
        has_suspect |= block->is_suspect;
    }
    if (!has_suspect)
        return;

    struct block *stack = NULL;
    for (const struct globals *file = checked_globals; file; file = file->next)
        for (size_t i = 0; i < file->count; i++)
            stack = scan_words(file->list[i].start, file->list[i].size, stack);
    for (struct block *block = blocks_oldest(); block && block->number < since;
         block = block->newer)
        if (!block_is_freed(block))
            stack = scan_words(block->start, block->size, stack);
    while (stack)
        stack = scan_words(stack->start, stack->size, stack->next_to_scan);

    for (const struct block *block = blocks_oldest(); block; block = block->newer)
        if (block->is_suspect)
            leaks_raise(block->what ? block->what
                                    : phrase_format("A block of %zu bytes", block->size),
                        block->what ? "destroyed" : "freed", block->made_at);
}
