/* A block allocator with reference counts and copy-on-write. */
#include "pool.h"

#include <stdlib.h>

struct pool {
    /* TODO(task 2): which blocks are free, and how many sequences have each of the others. */
    int available;
};

struct pool *pool_create(int blocks)
{
    /* TODO(task 2): allocate the pool, with every block free. */
    (void)blocks;
    return NULL;
}

void pool_destroy(struct pool *pool)
{
    /* TODO(task 2): free all that pool_create allocated. */
    (void)pool;
}

int pool_available(const struct pool *pool)
{
    return pool->available;
}

bool sequence_append(struct pool *pool, struct sequence *sequence, int *copy_from)
{
    /* TODO(task 2): the token starts a block, joins a block of its own, or meets a shared one. */
    (void)pool, (void)sequence, (void)copy_from;
    return false;
}

void sequence_fork(struct pool *pool, const struct sequence *parent, struct sequence *child)
{
    /* TODO(task 2): copy the table, not the blocks. */
    (void)pool, (void)parent, (void)child;
}

void sequence_release(struct pool *pool, struct sequence *sequence)
{
    /* TODO(task 2): give up each block. Another sequence may still need it. */
    (void)pool, (void)sequence;
}
