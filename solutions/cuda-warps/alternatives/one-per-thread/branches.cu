/* Each block's first half takes its even elements, and its second half the odd ones. */
#include "branches.h"

static const int THREADS = 256;

static __global__ void mix_kernel(const unsigned *in, unsigned *out, size_t n)
{
    const size_t half = THREADS / 2;
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x % half * 2 + threadIdx.x / half;
    if (i >= n)
        return;
    if (i % 2 == 0)
        out[i] = stir(in[i]);
    else
        out[i] = shake(in[i]);
}

void mix(const unsigned *in, unsigned *out, size_t n)
{
    mix_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, out, n);
}
