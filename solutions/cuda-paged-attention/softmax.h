/* The pieces of an online softmax, which all four kernels share. A team of 16 lanes takes a row of
 * keys or values, so each lane has a slice of 8 numbers: one 16-byte load. */
#ifndef SOFTMAX_H
#define SOFTMAX_H

#include "attention.h"

static const unsigned ALL_LANES = 0xffffffff;
static const int SLICE = 8;
static const int TEAM = HEAD_SIZE / SLICE;

/* Below any score. With -INFINITY, two empty results would merge to exp(-inf + inf), a NaN. */
static const float NO_SCORE = -1e30F;

struct slice {
    float at[SLICE];
};

static inline __device__ struct slice unpack(uint4 bits)
{
    const __half2 *pairs = (const __half2 *)&bits;
    struct slice slice;
#pragma unroll
    for (int i = 0; i < SLICE; i += 2) {
        const float2 pair = __half22float2(pairs[i / 2]);
        slice.at[i] = pair.x;
        slice.at[i + 1] = pair.y;
    }
    return slice;
}

/* Where this lane's slice of a row is. */
static inline __device__ const uint4 *slice_in(const __half *array, size_t row)
{
    return (const uint4 *)(array + row * HEAD_SIZE) + threadIdx.x % TEAM;
}

/* The row of keys or values that holds a token. */
static inline __device__ size_t row_of(const struct decode &d, int sequence, int kv_head, int token)
{
    const size_t block = d.tables[sequence * d.table_width + token / BLOCK_TOKENS];
    return (block * d.kv_heads + kv_head) * BLOCK_TOKENS + token % BLOCK_TOKENS;
}

static inline __device__ float dot(const struct slice &query, const struct slice &key)
{
    float sum = 0;
#pragma unroll
    for (int i = 0; i < SLICE; i++)
        sum += query.at[i] * key.at[i];
    return sum;
}

/* The whole warp calls it, and each lane gets its team's score. */
static inline __device__ float score_of(const struct slice &query, const struct slice &key)
{
    float sum = dot(query, key);
#pragma unroll
    for (int distance = TEAM / 2; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(ALL_LANES, sum, distance);
    return sum * SCORE_SCALE;
}

/* Some tokens' weights, exp(score - max), summed alone and times N numbers of their values. */
template <int N> struct softmax {
    float max = NO_SCORE;
    float total = 0;
    float sums[N] = {};

    /* Raises max to the score if that is higher, and shrinks what was summed under the old one. */
    __device__ void rescale(float score)
    {
        const float higher = fmaxf(max, score);
        const float shrink = __expf(max - higher);
        max = higher;
        total *= shrink;
#pragma unroll
        for (int i = 0; i < N; i++)
            sums[i] *= shrink;
    }

    __device__ void add_weighted(float weight, const float *value)
    {
        total += weight;
#pragma unroll
        for (int i = 0; i < N; i++)
            sums[i] += weight * value[i];
    }

    __device__ void add_token(float score, const float *value)
    {
        rescale(score);
        add_weighted(__expf(score - max), value);
    }
};

/* The same for a whole row, in memory. */
struct partial {
    float sums[HEAD_SIZE];
    float max;
    float total;
};

/* HEAD_SIZE / N neighbouring threads each store their part. */
template <int N> static inline __device__ void store(struct partial *to, const softmax<N> &from)
{
    const int first = threadIdx.x * N % HEAD_SIZE;
#pragma unroll
    for (int i = 0; i < N; i++)
        to->sums[first + i] = from.sums[i];
    if (first == 0) {
        to->max = from.max;
        to->total = from.total;
    }
}

/* Thread i merges number i of the partial results. */
static inline __device__ softmax<1> merge(const struct partial *partials, int count)
{
    softmax<1> all;
#pragma unroll 8
    for (int i = 0; i < count; i++) {
        const float max = partials[i].max;
        all.rescale(max);
        const float shrink = __expf(max - all.max);
        all.total += shrink * partials[i].total;
        all.sums[0] += shrink * partials[i].sums[threadIdx.x];
    }
    return all;
}

static inline __device__ void finish(const struct decode &d, int query, const softmax<1> &all)
{
    d.out[query * HEAD_SIZE + threadIdx.x] = __float2half(all.sums[0] / all.total);
}

/* A thread block has a thread for each number of the result. */
static const int THREADS = HEAD_SIZE;
static const int TEAMS = THREADS / TEAM;

/* The whole thread block calls it, once for each array in shared memory. */
static inline __device__ softmax<1> merge_teams(struct partial *shared, const softmax<SLICE> &own)
{
    store(&shared[threadIdx.x / TEAM], own);
    __syncthreads();
    return merge(shared, TEAMS);
}

/* The whole thread block calls it, and its teams take the tokens from first up to end in turn. */
static inline __device__ softmax<SLICE> attend_to(const struct decode &d, int sequence, int head,
                                                  int first, int end)
{
    const int kv_head = head / (d.heads / d.kv_heads);
    const struct slice query = unpack(*slice_in(d.queries, sequence * d.heads + head));
    softmax<SLICE> own;
    for (int start = first; start < end; start += TEAMS) {
        /* A team past the end must still shuffle, so it reads the last token and ignores it. */
        const int token = start + threadIdx.x / TEAM;
        const size_t row = row_of(d, sequence, kv_head, min(token, end - 1));
        const struct slice key = unpack(*slice_in(d.keys, row));
        const struct slice value = unpack(*slice_in(d.values, row));
        const float score = score_of(query, key);
        own.add_token(token < end ? score : -INFINITY, value.at);
    }
    return own;
}

/* The scratch has a partial result for each chunk of the longest sequence, for each query. */
static inline size_t partials_bytes(const struct decode &d, int chunk)
{
    return sizeof(struct partial) * d.sequences * d.heads * pieces(d.longest, chunk);
}

static inline __device__ struct partial *partials_of(const struct decode &d, int query, int chunk)
{
    return (struct partial *)d.scratch + (size_t)query * pieces(d.longest, chunk);
}

/* Launches a kernel that turns the scratch into d.out. It is in split.cu. */
void merge_chunks(struct decode d, int chunk);

#endif
