/* How code is compiled for the mpi checker. A call that layer/ defines never comes to these rows.
 */
#include "checkers/core/compile_table.h"

static const struct refusal refusals[] = {
    {"MPI_Win_* MPI_Put MPI_Get MPI_*[aA]ccumulate MPI_File_*", "It calls %s",
     "Use messages or collectives."},
    /* The real library answers these by itself. */
    {"MPI_Type_* MPI_Op_* MPI_Get_* MPI_Error_* MPI_Aint_* MPI_Dims_create MPI_Wtick "
     "MPI_Test_cancelled",
     NULL, NULL},
    {"MPI_Isendrecv* MPI_P*_init MPI_Pready* MPI_Parrived", "It calls %s",
     "Use MPI_Isend and MPI_Irecv."},
    {"MPI_Request_get_status", "It calls %s", "Use MPI_Test."},
    {"PMPI_*", "It calls %s", "Call it without the P."},
    {"MPI_* MPIX_*", "It calls %s",
     "What it does model is listed in autograder/checkers/mpi/README.md."},
    {"pthread_create thrd_create fork vfork GOMP_* omp_* __kmpc_* __tsan_atomic*", "It calls %s",
     "Give each rank one thread."},
    {0}};

static const struct compile_table mpi = {.name = "mpi",
                                         .offers = "labkit_* MPI_*",
                                         .refusals = refusals,
                                         .because = ", which the mpi checker does not model.",
                                         .wraps_tests = true,
                                         .refuses_tests = true,
                                         .plain_flag = "-DLABKIT_NO_MACROS"};
REGISTER_COMPILE_TABLE(mpi);
