/* No list of free blocks: a hand goes round the reference counts until it finds a 0. */
#include "pool.h"

#include <stdlib.h>

struct pool {
    int blocks;
    int hand;
    int references[];
};

struct pool *pool_create(int blocks)
{
    struct pool *pool = calloc(1, sizeof *pool + (size_t)blocks * sizeof *pool->references);
    if (pool)
        pool->blocks = blocks;
    return pool;
}

void pool_destroy(struct pool *pool)
{
    free(pool);
}

int pool_available(const struct pool *pool)
{
    int count = 0;
    for (int block = 0; block < pool->blocks; block++)
        count += pool->references[block] == 0;
    return count;
}

static int find_free(struct pool *pool)
{
    for (int tried = 0; tried < pool->blocks; tried++) {
        pool->hand = (pool->hand + 1) % pool->blocks;
        if (pool->references[pool->hand] == 0)
            return pool->hand;
    }
    return NO_BLOCK;
}

bool sequence_append(struct pool *pool, struct sequence *sequence, int *copy_from)
{
    const int index = sequence->length / BLOCK_TOKENS;
    const int old = sequence->length % BLOCK_TOKENS ? sequence->table[index] : NO_BLOCK;
    const int block = old != NO_BLOCK && pool->references[old] == 1 ? old : find_free(pool);
    if (block == NO_BLOCK)
        return false;
    if (old != NO_BLOCK)
        pool->references[old]--;
    pool->references[block]++;
    sequence->table[index] = block;
    sequence->length++;
    *copy_from = block == old ? NO_BLOCK : old;
    return true;
}

void sequence_fork(struct pool *pool, const struct sequence *parent, struct sequence *child)
{
    child->length = parent->length;
    for (int i = 0; i * BLOCK_TOKENS < parent->length; i++)
        pool->references[child->table[i] = parent->table[i]]++;
}

void sequence_release(struct pool *pool, struct sequence *sequence)
{
    while (sequence->length > 0)
        if (--sequence->length % BLOCK_TOKENS == 0)
            pool->references[sequence->table[sequence->length / BLOCK_TOKENS]]--;
}
