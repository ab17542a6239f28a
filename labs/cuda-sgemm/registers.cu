/* A patch of C for each thread, in registers. */
#include "sgemm.h"

void sgemm_registers(struct gemm g)
{
    /* TODO(task 4): make it right with plain loads first, then load float4s where you may. */
    (void)g;
}
