/* Five ways to compute C = alpha * A * B + beta * C in floats, each faster than the last. */
#ifndef SGEMM_H
#define SGEMM_H

/* A has m rows and k columns, B has k rows and n columns, and C has m rows and n columns. Each lies
 * on the device, one row after another, and C overlaps neither of the others.
 *
 * - m, n and k are from 0 to 40,000, so an index fits in an int.
 * - If m or n is 0, there is nothing to do. If k is 0, A * B is all zeroes.
 * - If beta is 0, C is not read: it may hold anything, even NaN.
 * - A matrix may start at any float, so its address need not be a multiple of 16. */
struct gemm {
    int m, n, k;
    float alpha;
    const float *a;
    const float *b;
    float beta;
    float *c;
};

/* Each function launches a kernel, and need not wait for it. It brings nothing to the host, leaks
 * nothing, and leaves A and B as they were.
 *
 * Costs are for each 1,000 of the m * n * k multiply-adds. They are judged with m = n = 256, k = 32
 * and beta = 0, on matrices that start where cudaMalloc put them. There, a function's last launch
 * must have a thread for every 16 elements of C, or for every 256 in the last two functions. */

/* Straight from global memory, at any cost. */
void sgemm_naive(struct gemm g);

/* The same, but its loads take at most 250 sectors. */
void sgemm_coalesced(struct gemm g);

/* Through tiles in shared memory, so that its loads take at most 20 sectors. */
void sgemm_tiled(struct gemm g);

/* Through larger tiles in shared memory, with a patch of C in each thread's registers.
 * - Its loads take at most 6 sectors.
 * - It makes at most 25 requests to shared memory, counted as the source is written.
 * - It loads float4s: a request to load from global memory averages at least 300 bytes. */
void sgemm_registers(struct gemm g);

/* A stretch: as fast as you can make it, within the sectors and requests of sgemm_registers. */
void sgemm_tuned(struct gemm g);

/* How many pieces of that size it takes to cover a length. For the host. */
static inline int pieces(int length, int piece)
{
    return (length + piece - 1) / piece;
}

#endif
