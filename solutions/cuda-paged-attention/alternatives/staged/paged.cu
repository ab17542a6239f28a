#include "softmax.h"

static const int MAX_GROUP = 8;
static const int QUADS = HEAD_SIZE / 4;

/* Each thread moves 4 halves at a time. */
static __device__ void stage(float (*to)[HEAD_SIZE], const __half *from, int rows)
{
    for (int i = threadIdx.x; i < rows * QUADS; i += HEAD_SIZE) {
        const uint2 bits = ((const uint2 *)from)[i];
        const float2 low = __half22float2(*(const __half2 *)&bits.x);
        const float2 high = __half22float2(*(const __half2 *)&bits.y);
        ((float4 *)to)[i] = make_float4(low.x, low.y, high.x, high.y);
    }
}

static __global__ void staged_kernel(struct decode d)
{
    __shared__ __align__(16) float queries[MAX_GROUP][HEAD_SIZE];
    __shared__ __align__(16) float keys[BLOCK_TOKENS][HEAD_SIZE];
    __shared__ __align__(16) float values[BLOCK_TOKENS][HEAD_SIZE];
    __shared__ float scores[MAX_GROUP][BLOCK_TOKENS];
    const int group = d.heads / d.kv_heads;
    const int sequence = blockIdx.x / d.kv_heads;
    const int length = d.lengths[sequence];
    const int blocks = pieces(length, BLOCK_TOKENS);
    stage(queries, d.queries + (size_t)blockIdx.x * group * HEAD_SIZE, group);

    float max[MAX_GROUP], total[MAX_GROUP] = {}, sum[MAX_GROUP] = {};
    for (int q = 0; q < group; q++)
        max[q] = -INFINITY;
    for (int i = blockIdx.y; i < blocks; i += gridDim.y) {
        const size_t block = d.tables[sequence * d.table_width + i];
        const size_t place =
            (block * d.kv_heads + blockIdx.x % d.kv_heads) * BLOCK_TOKENS * HEAD_SIZE;
        const int rows = min(length - i * BLOCK_TOKENS, (int)BLOCK_TOKENS);
        stage(keys, d.keys + place, rows);
        stage(values, d.values + place, rows);
        __syncthreads();
        if ((int)threadIdx.x < group * rows) {
            float product = 0;
            for (int k = 0; k < HEAD_SIZE; k++)
                product += queries[threadIdx.x / rows][k] * keys[threadIdx.x % rows][k];
            scores[threadIdx.x / rows][threadIdx.x % rows] = product * SCORE_SCALE;
        }
        __syncthreads();
        for (int q = 0; q < group; q++) {
            for (int row = 0; row < rows; row++) {
                const float score = scores[q][row];
                const float ratio = expf(-fabsf(score - max[q]));
                const float shrink = score > max[q] ? ratio : 1;
                const float weight = score > max[q] ? 1 : ratio;
                total[q] = total[q] * shrink + weight;
                sum[q] = sum[q] * shrink + weight * values[row][threadIdx.x];
                max[q] = fmaxf(max[q], score);
            }
        }
        __syncthreads();
    }

    for (int q = 0; q < group && (int)blockIdx.y < blocks; q++) {
        const int query = blockIdx.x * group + q;
        if (gridDim.y == 1) {
            d.out[query * HEAD_SIZE + threadIdx.x] = sum[q] / total[q];
            continue;
        }
        struct part *part = (struct part *)d.scratch + (size_t)query * PARTS + blockIdx.y;
        part->means[threadIdx.x] = sum[q] / total[q];
        if (threadIdx.x == 0)
            part->log_total = max[q] + logf(total[q]);
    }
}

void attend_in_parts(struct decode d, int parts)
{
    staged_kernel<<<dim3(d.sequences * d.kv_heads, parts), HEAD_SIZE>>>(d);
}

void attend_paged(struct decode d)
{
    attend_in_parts(d, 1);
}
