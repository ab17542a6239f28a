/* Two long branches in one kernel. */
#include "branches.h"

static const int THREADS = 256;

static __global__ void mix_kernel(const unsigned *in, unsigned *out, size_t n)
{
    /* TODO(task 1): this is right, but every warp runs both sides. Choose i another way. */
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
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
