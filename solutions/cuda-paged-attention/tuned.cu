/* grouped.cu, with five more ideas. Each is marked where it is used. */
#include "softmax.h"

static const int WARP = 32;
static const int ROWS = BLOCK_TOKENS / (WARP / TEAM); /* A team's share of a block. */

/* Idea 3: sum eight dot products in 8 shuffles, not 32. In each round a lane gives half of its sums
 * to a partner, and gets the partner's for the half that it keeps. Lane i ends with row i % 8. */
static __device__ float fold(float (&sums)[ROWS])
{
#pragma unroll
    for (int kept = ROWS / 2; kept > 0; kept /= 2) {
        const bool keeps_upper = threadIdx.x & kept;
#pragma unroll
        for (int i = 0; i < kept; i++) {
            const float own = keeps_upper ? sums[i + kept] : sums[i];
            const float given = keeps_upper ? sums[i] : sums[i + kept];
            sums[i] = own + __shfl_xor_sync(ALL_LANES, given, kept);
        }
    }
    return sums[0] + __shfl_xor_sync(ALL_LANES, sums[0], ROWS);
}

/* Adds a team's rows, of which only the first `count` are tokens. They need one rescaling, and each
 * lane computes only its own row's weight. */
static __device__ void add_rows(softmax<SLICE> &own, const struct slice &query,
                                const struct slice *keys, const struct slice *values, int count)
{
    float sums[ROWS];
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        sums[r] = dot(query, keys[r]);
    const float sum = fold(sums);
    const float score = (int)threadIdx.x % ROWS < count ? sum * SCORE_SCALE : -INFINITY;

    float highest = score;
#pragma unroll
    for (int distance = ROWS / 2; distance > 0; distance /= 2)
        highest = fmaxf(highest, __shfl_xor_sync(ALL_LANES, highest, distance));
    own.rescale(highest);

    const float weight = __expf(score - own.max);
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        own.add_weighted(__shfl_sync(ALL_LANES, weight, r, TEAM), values[r].at);
}

/* The two teams of a warp take alternate rows of a block, and repeat its last token if they must.
 * Idea 2: nothing is read twice, so __ldcs tells the caches to evict it first. */
static __device__ void load_rows(struct slice *rows, const uint4 *block, int side, int tokens)
{
#pragma unroll
    for (int r = 0; r < ROWS; r++) {
        const int offset = min(2 * r + side, tokens - 1) * TEAM;
        rows[r] = unpack(__ldcs(block + offset));
    }
}

/* The bounds leave nvcc enough registers to start all of a block's loads before it uses any. */
template <int GROUP>
static __global__ void __launch_bounds__(THREADS, GROUP == 1 ? 4 : 2)
    tuned_kernel(struct decode d, int chunk)
{
    const int first = blockIdx.y * chunk;
    const int sequence = blockIdx.z;
    const int end = min(first + chunk, d.lengths[sequence]);
    if (first >= end)
        return;
    const int kv_head = blockIdx.x * GROUP / (d.heads / d.kv_heads);
    const int first_query = sequence * d.heads + blockIdx.x * GROUP;

    struct slice queries[GROUP];
#pragma unroll
    for (int q = 0; q < GROUP; q++)
        queries[q] = unpack(*slice_in(d.queries, first_query + q));

    /* Idea 1: a warp takes a whole block, so one look at the table starts 16 loads in each lane. */
    softmax<SLICE> own[GROUP];
    const int side = threadIdx.x % WARP / TEAM;
    for (int start = first + threadIdx.x / WARP * BLOCK_TOKENS; start < end;
         start += THREADS / WARP * BLOCK_TOKENS) {
        const size_t row = row_of(d, sequence, kv_head, start);
        struct slice keys[ROWS], values[ROWS];
        load_rows(keys, slice_in(d.keys, row), side, end - start);
        load_rows(values, slice_in(d.values, row), side, end - start);
#pragma unroll
        for (int q = 0; q < GROUP; q++)
            add_rows(own[q], queries[q], keys, values, pieces(end - start - side, 2));
    }

    __shared__ struct partial teams[GROUP][TEAMS];
#pragma unroll
    for (int q = 0; q < GROUP; q++)
        store(partials_of(d, first_query + q, chunk) + blockIdx.y, merge_teams(teams[q], own[q]));
}

static int group_of(const struct decode &d)
{
    return min(d.heads / d.kv_heads, 4);
}

static const int MIN_CHUNK = 128;
static const int MAX_CHUNK = 1024;
static const int ENOUGH_BLOCKS = 256; /* About two for each SM of an H100. */

/* Idea 4: each chunk costs a start and a merge, so take the longest that keep the GPU busy. */
static int chunk_of(const struct decode &d)
{
    const int groups = d.sequences * d.heads / group_of(d);
    int chunk = MAX_CHUNK;
    while (chunk > MIN_CHUNK && groups * pieces(d.longest, chunk) < ENOUGH_BLOCKS)
        chunk /= 2;
    return chunk;
}

static const int MAX_SHARES = 8;

/* Idea 5: a few queries with many chunks would merge slowly, so each y takes a share of them. */
static __global__ void shared_merge_kernel(struct decode d, int chunk)
{
    __shared__ struct partial shares[MAX_SHARES];
    const int query = blockIdx.x;
    const int count = pieces(d.lengths[query / d.heads], chunk);
    const int first = count * threadIdx.y / blockDim.y;
    const int end = count * (threadIdx.y + 1) / blockDim.y;
    store(&shares[threadIdx.y], merge(partials_of(d, query, chunk) + first, end - first));
    __syncthreads();
    if (threadIdx.y == 0)
        finish(d, query, merge(shares, blockDim.y));
}

size_t tuned_scratch_bytes(struct decode d)
{
    return partials_bytes(d, chunk_of(d));
}

void attend_tuned(struct decode d)
{
    const int group = group_of(d);
    const int chunk = chunk_of(d);
    const int chunks = pieces(d.longest, chunk);
    const dim3 grid(d.heads / group, chunks, d.sequences);
    if (group == 1)
        tuned_kernel<1><<<grid, THREADS>>>(d, chunk);
    else if (group == 2)
        tuned_kernel<2><<<grid, THREADS>>>(d, chunk);
    else
        tuned_kernel<4><<<grid, THREADS>>>(d, chunk);

    const int queries = d.sequences * d.heads;
    const int shares = queries >= ENOUGH_BLOCKS ? 1 : min(pieces(chunks, 8), MAX_SHARES);
    shared_merge_kernel<<<queries, dim3(THREADS, shares)>>>(d, chunk);
}
