/* Task 5, a stretch. From one distribution straight to another. */
#include "redistribute.h"

#include <stdlib.h>

void redistribute(struct distribution from, const double *old_part, struct distribution to,
                  double *new_part, MPI_Comm comm)
{
    /* TODO(task 5): work out what goes to each rank and what comes from each, then exchange. */
    (void)from, (void)old_part, (void)to, (void)new_part, (void)comm;
}
