/* Task 4: rows and columns of ranks. grid.h says what each function must do. */
#include "grid.h"

#include "local.h"

struct grid grid_create(int columns, MPI_Comm comm)
{
    /* TODO(task 4): find this rank's place, and make its two communicators. */
    (void)columns, (void)comm;
    return (struct grid){.row_comm = MPI_COMM_NULL, .column_comm = MPI_COMM_NULL};
}

void grid_destroy(struct grid *grid)
{
    /* TODO(task 4): free the communicators. */
    (void)grid;
}

void grid_multiply(const struct grid *grid, const double *a, int height, int width, double *x,
                   double *y)
{
    /* TODO(task 4): get x to every block that needs it, multiply, then combine the results. */
    (void)grid, (void)a, (void)height, (void)width, (void)x, (void)y;
}
