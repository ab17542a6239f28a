/* In MPICH and in Open MPI, -1 and -2 stand for these two, in opposite order. So a rank that has
 * gone negative by mistake would mean something, and not the same thing. Under the checker it is a
 * fault. */
#undef MPI_PROC_NULL
#undef MPI_ANY_SOURCE
#define MPI_PROC_NULL (-1001)
#define MPI_ANY_SOURCE (-1002)
