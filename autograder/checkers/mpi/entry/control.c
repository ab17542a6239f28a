/* A rank with no student's code in it. If these start and a test's do not, MPI is not to blame. */
#include "checkers/mpi/layer/link.h"

int main(void)
{
    link_open();
    return 0;
}
