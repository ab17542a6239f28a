/* A sweep that works while its messages travel. */
#include "heat.h"

double sweep_overlapped(struct part *strip, enum colour colour, MPI_Comm comm)
{
    /* TODO(task 4): start the exchange, update what does not need it, wait, and do the rest. */
    (void)strip, (void)colour, (void)comm;
    return 0;
}
