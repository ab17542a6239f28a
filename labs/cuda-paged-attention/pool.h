/* The host's bookkeeping for a paged KV cache: which blocks each sequence has, and which are free.
 * The keys and values themselves are the caller's business. One thread uses a pool at a time. */
#ifndef POOL_H
#define POOL_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BLOCK_TOKENS = 16,
    NO_BLOCK = -1
};

/* Token t is in row t % BLOCK_TOKENS of block table[t / BLOCK_TOKENS]. The caller owns the table,
 * and makes it long enough. A new sequence has length 0, and garbage in its table. */
struct sequence {
    int length;
    int *table;
};

struct pool;

/* A pool of 1 to 100,000 blocks, numbered from 0 and all free. NULL if memory runs out. Several
 * pools may exist at once. */
struct pool *pool_create(int blocks);

/* Frees the pool's memory, even if sequences still have blocks. */
void pool_destroy(struct pool *pool);

/* How many blocks no sequence has. */
int pool_available(const struct pool *pool);

/* Makes the sequence one token longer. The caller will write that token's row, so its block must
 * then belong to this sequence alone. A free block, any one, is taken only where that needs it.
 *
 * If the new block replaces a shared one, *copy_from is the shared one, whose rows the caller will
 * copy first. Otherwise it is NO_BLOCK. If a block is needed and none is free, this returns false,
 * and leaves the pool and the sequence as they were. */
bool sequence_append(struct pool *pool, struct sequence *sequence, int *copy_from);

/* Gives child, whose length is 0, the same tokens as parent. It takes no free block: they share.
 * Up to 100,000 sequences may share a block. */
void sequence_fork(struct pool *pool, const struct sequence *parent, struct sequence *child);

/* Sets the length to 0. Each of its blocks that no other sequence has becomes free. */
void sequence_release(struct pool *pool, struct sequence *sequence);

#ifdef __cplusplus
}
#endif

#endif
