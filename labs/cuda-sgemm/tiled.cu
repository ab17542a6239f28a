/* A block for each tile of C. */
#include "sgemm.h"

void sgemm_tiled(struct gemm g)
{
    /* TODO(task 3): walk along k, with a tile of A and one of B in shared memory. */
    (void)g;
}
