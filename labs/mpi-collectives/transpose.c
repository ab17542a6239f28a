/* Task 3: a transpose across ranks. transpose.h says what it must do. */
#include "transpose.h"

#include "local.h"

void transpose(const double *a, int height, int width, double *t, MPI_Comm comm)
{
    /* TODO(task 3): pack a block for each rank, exchange the blocks, then unpack them. */
    (void)a, (void)height, (void)width, (void)t, (void)comm;
}
