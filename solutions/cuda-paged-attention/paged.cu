/* Attention through the block table, with a thread block for each head of each sequence. */
#include "softmax.h"

static __global__ void paged_kernel(struct decode d)
{
    const int head = blockIdx.x;
    const int sequence = blockIdx.y;
    const softmax<SLICE> own = attend_to(d, sequence, head, 0, d.lengths[sequence]);
    __shared__ struct partial teams[TEAMS];
    finish(d, sequence * d.heads + head, merge_teams(teams, own));
}

void attend_paged(struct decode d)
{
    paged_kernel<<<dim3(d.heads, d.sequences), THREADS>>>(d);
}
