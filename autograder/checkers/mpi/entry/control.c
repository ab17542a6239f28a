/* A rank with no student's code in it. If these start and a test's do not, MPI is not to blame. */
#include "checkers/mpi/layer/connection.h"

int main(void)
{
    connection_open();
    return 0;
}
