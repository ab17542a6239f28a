/* Task 1: a first pair of messages. pingpong.h says what the function must do.
 * A line such as `(void)ball;` only quiets a warning: delete it once you use the name. */
#include "pingpong.h"

void ping_pong(double *ball, int count, int trips, double step, MPI_Comm comm)
{
    /* TODO(task 1): find this rank's number and the size of comm, then play rank 0's or 1's part.
     */
    (void)ball;
    (void)count;
    (void)trips;
    (void)step;
    (void)comm;
}
