/* Starting and ending, and the calls that take a communicator only as a formality. The real MPI was
 * started before main. */
#include "requests.h"

static int start(uintptr_t site)
{
    if (calls_phase != BEFORE_INIT)
        FAULT_AT(FINDING_MISUSE, site, NULL,
                 "MPI_Init is called, but MPI has been started already.");
    calls_phase = RUNNING;
    return MPI_SUCCESS;
}

int MPI_Init(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    return start(CALLER);
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    (void)argc, (void)argv;
    *provided = required;
    return start(CALLER);
}

int MPI_Initialized(int *flag)
{
    *flag = calls_phase != BEFORE_INIT;
    return MPI_SUCCESS;
}

int MPI_Finalized(int *flag)
{
    *flag = calls_phase == FINALIZED;
    return MPI_SUCCESS;
}

int MPI_Finalize(void)
{
    ENTER(OTHER);
    requests_expect_none("calls MPI_Finalize");
    connection_ask((struct packet){.kind = PACKET_FINALIZE}, NULL, 0, NULL);
    calls_phase = FINALIZED;
    return MPI_SUCCESS;
}

int MPI_Abort(MPI_Comm comm, int errorcode)
{
    (void)comm;
    FAULT_AT(FINDING_EXIT, CALLER, NULL, "MPI_Abort is called, with the code %d.", errorcode);
}

/* An error is a fault, whatever the handler. */
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler errhandler)
{
    ENTER(OTHER);
    (void)errhandler;
    comms_find(comm);
    return MPI_SUCCESS;
}

int MPI_Pack(const void *inbuf, int incount, MPI_Datatype datatype, void *outbuf, int outsize,
             int *position, MPI_Comm comm)
{
    ENTER(OTHER);
    comms_find(comm);
    return PMPI_Pack(inbuf, incount, datatype, outbuf, outsize, position, MPI_COMM_SELF);
}

int MPI_Unpack(const void *inbuf, int insize, int *position, void *outbuf, int outcount,
               MPI_Datatype datatype, MPI_Comm comm)
{
    ENTER(OTHER);
    comms_find(comm);
    return PMPI_Unpack(inbuf, insize, position, outbuf, outcount, datatype, MPI_COMM_SELF);
}

int MPI_Pack_size(int incount, MPI_Datatype datatype, MPI_Comm comm, int *size)
{
    ENTER(OTHER);
    comms_find(comm);
    return PMPI_Pack_size(incount, datatype, MPI_COMM_SELF, size);
}
