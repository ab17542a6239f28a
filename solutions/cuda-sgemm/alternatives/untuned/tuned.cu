/* No tuning: task 4's kernel is within the limits. */
#include "sgemm.h"

void sgemm_tuned(struct gemm g)
{
    sgemm_registers(g);
}
