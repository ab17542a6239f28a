/* One decode step of attention over a paged KV cache, in four ways. */
#ifndef ATTENTION_H
#define ATTENTION_H

#include "pool.h"

#include <cuda_fp16.h>
#include <stddef.h>

static const int HEAD_SIZE = 128;               /* The numbers in a query, a key or a value. */
static const float SCORE_SCALE = 0.0883883476F; /* 1 / sqrt(HEAD_SIZE) */
static const int MAX_LENGTH = 131072;

/* One layer's work for a batch. Every pointer is to the device, and is aligned to 16 bytes.
 *
 * - Token t of sequence s is in row t % BLOCK_TOKENS of block tables[s][t / BLOCK_TOKENS].
 * - A sequence's blocks are anywhere in the pool, and other sequences may share them.
 * - Past a sequence's end, its table and the rows of its last block hold anything, even NaN.
 * - Query head h uses KV head h / (heads / kv_heads).
 * - keys and values each hold up to 2^32 numbers, so an index into them does not fit in an int. */
struct decode {
    int sequences;         /* From 1 to 1,024. */
    int heads;             /* Query heads, from 1 to 64. */
    int kv_heads;          /* heads / kv_heads is 1, 2, 4 or 8, with no remainder. */
    int longest;           /* The greatest of the lengths, for the host's use. */
    int table_width;       /* Entries in each table: enough for the longest, or more. */
    const int *lengths;    /* [sequences], each from 1 to MAX_LENGTH */
    const int *tables;     /* [sequences][table_width] */
    const __half *queries; /* [sequences][heads][HEAD_SIZE] */
    const __half *keys;    /* [blocks][kv_heads][BLOCK_TOKENS][HEAD_SIZE] */
    const __half *values;  /* The same shape as keys. */
    __half *out;           /* The same shape as queries. */
    void *scratch;         /* As many bytes as you asked for, full of garbage. */
};

/* For each sequence and each query head, with t running over the sequence's tokens:
 *
 *     score[t] = dot(query, key[t]) * SCORE_SCALE
 *     out      = sum(exp(score[t]) * value[t]) / sum(exp(score[t]))
 *
 * Scores are from -200 to 200. Compute in floats: with values from -1 to 1, a result may be off by
 * only 0.0005 plus a thousandth of itself. Each function launches kernels, and need not wait for
 * them. It brings nothing to the host, leaks nothing, and leaves its inputs as they were.
 *
 * Costs are judged on batches whose mean length is 1,000 or more. The useful bytes of a batch are
 * those of each sequence's keys and values, counted once. The costs are of all loads from global
 * memory, in all launches, as the source is written: no cache helps. A request is one load by one
 * warp. The three targets are: */
static const double MAX_BYTES_MOVED = 1.25;   /* Bytes in the sectors loaded / useful bytes */
static const long MIN_BYTES_IN_REQUEST = 160; /* Useful bytes / requests */
static const long MAX_BUSIEST_PERCENT = 15;   /* Bytes moved by one thread block / useful bytes */

/* Meets the first two targets if heads == kv_heads. It gets no scratch. */
void attend_paged(struct decode d);

/* The same. It also meets the third if some sequence has 4,096 tokens or more, even with one head.
 * A function that sizes the scratch may use the five numbers in d, but none of its pointers. */
size_t split_scratch_bytes(struct decode d);
void attend_split(struct decode d);

/* A stretch: like attend_split, but it meets the targets with 2 or 4 heads to a KV head too. */
size_t grouped_scratch_bytes(struct decode d);
void attend_grouped(struct decode d);

/* A stretch: like attend_grouped, and as fast as you can make it. */
size_t tuned_scratch_bytes(struct decode d);
void attend_tuned(struct decode d);

/* How many pieces of that size it takes to cover a length. */
static inline __host__ __device__ int pieces(int length, int piece)
{
    return (length + piece - 1) / piece;
}

#endif
