/* A seeded batch of sequences in a pool. It works on a GPU too. */
#ifndef BATCH_H
#define BATCH_H

#include "attention.h"
#include "checkers/cuda/arrays.h"
#include "checkers/cuda/streams.h"
#include "labkit_helpers.h"

struct rung {
    const char *name;
    size_t (*scratch_bytes)(struct decode);
    void (*attend)(struct decode);
};

enum contents {
    SHUFFLED,     /* Scores are mild, and blocks are anywhere. */
    IN_ORDER,     /* Each sequence's blocks follow one another. */
    SHARED,       /* Every sequence starts with the first one's first block. */
    LARGE_SCORES, /* They go far up along one sequence, far down along the next, and so on. */
    LOW_SCORES    /* All are far below 0. */
};

static const int MAX_SEQUENCES = 1024;
static const int HEAD_BLOCK = BLOCK_TOKENS * HEAD_SIZE;

struct problem {
    int heads;
    int kv_heads;
    int lengths[MAX_SEQUENCES] = {}; /* Up to the first 0. */
    enum contents contents = SHUFFLED;
    const char *advice = ""; /* For a wrong result. */
};

/* From least to most. */
static inline int seeded(int least, int most)
{
    return least + (int)(generator_mix(check_seed() + most) % (most - least + 1));
}

/* The same elements on both sides. Every byte starts as 0x7f: NaN in a half, and a block far
 * outside the pool in a table. name is a string literal, for messages. */
template <class Type> struct buffer {
    const char *name;
    size_t bytes;
    Type *host;
    Type *device = NULL;

    buffer(const char *called, size_t count) : name(called), bytes(count * sizeof(Type))
    {
        host = (Type *)memset(poisoned_array(1, bytes + 1), 0x7f, bytes);
    }

    buffer(const buffer &) = delete;

    ~buffer()
    {
        cudaFree(device);
        free(host);
    }

    Type *upload()
    {
        CHECK_CUDA(cudaMalloc(&device, bytes));
        CHECK_CUDA(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
#ifdef LABKIT_CUDA_RUNTIME_H
        kernels_name(device, name);
#endif
        return device;
    }

    void expect_unchanged() const
    {
        void *now = poisoned_array(1, bytes);
        CHECK_CUDA(cudaMemcpy(now, device, bytes, cudaMemcpyDeviceToHost));
        CHECK(memcmp(now, host, bytes) == 0, "%s was changed, but it is only an input.", name);
        free(now);
    }
};

/* The five numbers of a problem's struct decode. */
static inline struct decode shape_of(const struct problem &problem)
{
    struct decode d = {};
    d.heads = problem.heads;
    d.kv_heads = problem.kv_heads;
    for (; d.sequences < MAX_SEQUENCES && problem.lengths[d.sequences] > 0; d.sequences++)
        d.longest = max(d.longest, problem.lengths[d.sequences]);
    d.table_width = pieces(d.longest, BLOCK_TOKENS) + 2;
    return d;
}

/* The spare ones at the end keep a kernel that ignores the table inside the pool. */
static inline int blocks_for(const struct problem &problem)
{
    const struct decode d = shape_of(problem);
    int blocks = d.table_width;
    for (int s = 0; s < d.sequences; s++)
        blocks += pieces(problem.lengths[s], BLOCK_TOKENS);
    return blocks;
}

struct batch {
    struct decode d;
    int blocks;
    buffer<int> lengths, tables;
    buffer<__half> queries, keys, values, out;
    struct generator numbers;

    explicit batch(const struct problem &problem)
        : d(shape_of(problem)), blocks(blocks_for(problem)), lengths("d.lengths", d.sequences),
          tables("d.tables", (size_t)d.sequences * d.table_width),
          queries("d.queries", (size_t)d.sequences * d.heads * HEAD_SIZE),
          keys("d.keys", (size_t)blocks * d.kv_heads * HEAD_BLOCK),
          values("d.values", (size_t)blocks * d.kv_heads * HEAD_BLOCK),
          out("d.out", (size_t)d.sequences * d.heads * HEAD_SIZE), numbers{check_seed() + blocks}
    {
        memcpy(lengths.host, problem.lengths, lengths.bytes);
        deal_blocks(problem.contents);
        for (int s = 0; s < d.sequences; s++)
            fill_sequence(s, problem.contents);
        d.lengths = lengths.upload();
        d.tables = tables.upload();
        d.queries = queries.upload();
        d.keys = keys.upload();
        d.values = values.upload();
        d.out = out.upload();
    }

    void deal_blocks(enum contents contents)
    {
        int *order = (int *)poisoned_array(blocks, sizeof(int));
        generator_permutation(&numbers, order, blocks - d.table_width);
        for (int s = 0, next = 0; s < d.sequences; s++) {
            int *table = tables.host + (size_t)s * d.table_width;
            for (int i = 0; i < pieces(lengths.host[s], BLOCK_TOKENS); i++, next++)
                table[i] = contents == IN_ORDER ? next : order[next];
            if (contents == SHARED)
                table[0] = tables.host[0];
        }
        free(order);
    }

    /* Where a token's key or value starts. */
    size_t place(int s, int kv_head, int token) const
    {
        const size_t block = tables.host[s * d.table_width + token / BLOCK_TOKENS];
        return ((block * d.kv_heads + kv_head) * BLOCK_TOKENS + token % BLOCK_TOKENS) * HEAD_SIZE;
    }

    /* Of either sign, from 1/4 up to 1, times 4 for each step of `larger`. The bits are set
     * directly, since converting is slow on a CPU. */
    void fill_row(__half *row, int larger)
    {
        for (int i = 0; i < HEAD_SIZE; i += 4) {
            const uint64_t bits = (generator_next(&numbers) & 0x87f087f087f087f0U) +
                                  (13 + 2 * larger) * 0x0400040004000400U;
            memcpy((void *)(row + i), &bits, sizeof bits);
        }
    }

    /* Number 0 of a query and of a key can move a score by up to 181. */
    void fill_sequence(int s, enum contents contents)
    {
        const bool is_extreme = contents == LARGE_SCORES || contents == LOW_SCORES;
        const int length = lengths.host[s];
        for (int head = 0; head < d.heads; head++) {
            __half *query = queries.host + ((size_t)s * d.heads + head) * HEAD_SIZE;
            fill_row(query, 1);
            if (is_extreme)
                query[0] = __float2half(32);
        }
        for (int kv_head = 0; kv_head < d.kv_heads; kv_head++) {
            for (int token = 0; token < length; token++) {
                __half *key = keys.host + place(s, kv_head, token);
                fill_row(key, 0);
                fill_row(values.host + place(s, kv_head, token), 0);
                const int ramp = (128 * (token + 1) / length - 64) * (s % 2 == 0 ? 1 : -1);
                if (is_extreme)
                    key[0] = __float2half(contents == LOW_SCORES ? -64 : (float)ramp);
            }
        }
    }
};

#endif
