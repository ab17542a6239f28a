/* Task 5: a broadcast of your own. broadcast.h says what it must do. */
#include "broadcast.h"

void broadcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)
{
    /* TODO(task 5): receive the data unless this is the root, then pass it on. */
    (void)buffer, (void)count, (void)type, (void)root, (void)comm;
}
