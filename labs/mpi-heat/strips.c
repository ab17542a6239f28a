/* Cuts the plate into strips, and puts it together again. */
#include "heat.h"

struct span cut(int n, int pieces, int piece)
{
    /* TODO(task 1): say where this piece starts, and how many rows it has. */
    (void)n, (void)pieces, (void)piece;
    return (struct span){0, 0};
}

void gather_strips(const struct part *strip, struct part *whole, int root, MPI_Comm comm)
{
    /* TODO(task 1): tell the root where each strip belongs, then bring the rows there. */
    (void)strip, (void)whole, (void)root, (void)comm;
}
