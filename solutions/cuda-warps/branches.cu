/* Two long branches in one kernel. */
#include "branches.h"

static const int THREADS = 256;

/* Two warps share 64 elements: the first takes the even ones, and the second the odd ones. */
static __global__ void mix_kernel(const unsigned *in, unsigned *out, size_t n)
{
    const size_t thread = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const size_t warp = thread / WARP;
    const size_t i = warp / 2 * 2 * WARP + 2 * (thread % WARP) + warp % 2;
    if (i >= n)
        return;
    if (warp % 2 == 0)
        out[i] = stir(in[i]);
    else
        out[i] = shake(in[i]);
}

void mix(const unsigned *in, unsigned *out, size_t n)
{
    mix_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, out, n);
}
