/* The private copies of a task reduction. */
#include "reductions.h"

#include "checkers/threads/model/scratch.h"

void reductions_allocate(struct reductions *reductions, int threads)
{
    const size_t bytes = reductions->block_size * (size_t)threads;
    reductions->blocks = (uintptr_t)scratch_allocate(bytes, reductions->blocks);
    reductions->blocks_end = reductions->blocks + bytes;
}

bool reductions_find_copy(const struct reductions *reductions, int thread, void **address,
                          void **original)
{
    const uintptr_t given = (uintptr_t)*address;
    const bool is_copy = given >= reductions->blocks && given < reductions->blocks_end;
    for (uintptr_t i = 0; i < reductions->count; i++) {
        const uintptr_t offset = reductions->variables[i].offset;
        if (is_copy ? (given - reductions->blocks) % reductions->block_size != offset
                    : given != reductions->variables[i].original)
            continue;
        *address = (void *)(reductions->blocks + (size_t)thread * reductions->block_size + offset);
        if (original)
            *original = (void *)reductions->variables[i].original;
        return true;
    }
    return false;
}
