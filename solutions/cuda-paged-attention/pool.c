/* A block allocator with reference counts and copy-on-write. */
#include "pool.h"

#include <stdlib.h>

struct pool {
    int *references;  /* For each block, how many sequences have it. */
    int *free_blocks; /* A stack of those that none has. */
    int available;
};

struct pool *pool_create(int blocks)
{
    struct pool *pool = malloc(sizeof *pool);
    if (!pool)
        return NULL;
    pool->references = calloc((size_t)blocks, sizeof *pool->references);
    pool->free_blocks = malloc((size_t)blocks * sizeof *pool->free_blocks);
    if (!pool->references || !pool->free_blocks) {
        pool_destroy(pool);
        return NULL;
    }
    for (int block = 0; block < blocks; block++)
        pool->free_blocks[block] = block;
    pool->available = blocks;
    return pool;
}

void pool_destroy(struct pool *pool)
{
    free(pool->references);
    free(pool->free_blocks);
    free(pool);
}

int pool_available(const struct pool *pool)
{
    return pool->available;
}

static int take_block(struct pool *pool)
{
    const int block = pool->free_blocks[--pool->available];
    pool->references[block] = 1;
    return block;
}

static void drop_block(struct pool *pool, int block)
{
    if (--pool->references[block] == 0)
        pool->free_blocks[pool->available++] = block;
}

static int blocks_of(const struct sequence *sequence)
{
    return (sequence->length + BLOCK_TOKENS - 1) / BLOCK_TOKENS;
}

bool sequence_append(struct pool *pool, struct sequence *sequence, int *copy_from)
{
    int *entry = &sequence->table[sequence->length / BLOCK_TOKENS];
    const bool starts_block = sequence->length % BLOCK_TOKENS == 0;
    /* A full block is never written again, so it can stay shared. */
    const bool is_shared = !starts_block && pool->references[*entry] > 1;

    *copy_from = NO_BLOCK;
    if (starts_block || is_shared) {
        if (pool->available == 0)
            return false;
        if (is_shared) {
            *copy_from = *entry;
            drop_block(pool, *entry);
        }
        *entry = take_block(pool);
    }
    sequence->length++;
    return true;
}

void sequence_fork(struct pool *pool, const struct sequence *parent, struct sequence *child)
{
    for (int i = 0; i < blocks_of(parent); i++) {
        child->table[i] = parent->table[i];
        pool->references[parent->table[i]]++;
    }
    child->length = parent->length;
}

void sequence_release(struct pool *pool, struct sequence *sequence)
{
    for (int i = 0; i < blocks_of(sequence); i++)
        drop_block(pool, sequence->table[i]);
    sequence->length = 0;
}
