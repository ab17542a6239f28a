/* A thread takes a pair of elements, so there is no branch to choose. */
#include "branches.h"

static __global__ void pair_kernel(const unsigned *in, unsigned *out, size_t n)
{
    const size_t i = 2 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n)
        out[i] = stir(in[i]);
    if (i + 1 < n)
        out[i + 1] = shake(in[i + 1]);
}

void mix(const unsigned *in, unsigned *out, size_t n)
{
    pair_kernel<<<blocks_for(n, 256), 128>>>(in, out, n);
}
