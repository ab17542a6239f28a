/* Fills a strip's ghost rows. */
#include "heat.h"

void exchange_rows(struct part *strip, MPI_Comm comm)
{
    /* TODO(task 2): send your first row up and your last row down, and receive the ghost rows. */
    (void)strip, (void)comm;
}
