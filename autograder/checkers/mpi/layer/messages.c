/* Sends and receives. */
#include "requests.h"

static struct request *sending(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
                               MPI_Comm comm, enum send_mode mode)
{
    return requests_message(PACKET_SEND, buf, count, datatype,
                            (struct address){dest, tag, comms_find(comm), .mode = mode});
}

static struct request *receiving(void *buf, int count, MPI_Datatype datatype, int source, int tag,
                                 MPI_Comm comm)
{
    return requests_message(PACKET_RECEIVE, buf, count, datatype,
                            (struct address){source, tag, .comm = comms_find(comm)});
}

/* The three forms of one mode, and the calls that the first two also count as. */
#define SENDS(mode, blocking, blocking_family, immediate, immediate_family)                        \
    int blocking(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,             \
                 MPI_Comm comm)                                                                    \
    {                                                                                              \
        ENTER(MESSAGE blocking_family);                                                            \
        return requests_run(sending(buf, count, datatype, dest, tag, comm, mode),                  \
                            MPI_STATUS_IGNORE);                                                    \
    }                                                                                              \
    int immediate(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,            \
                  MPI_Comm comm, MPI_Request *request)                                             \
    {                                                                                              \
        ENTER(MESSAGE immediate_family);                                                           \
        return requests_start(sending(buf, count, datatype, dest, tag, comm, mode), request);      \
    }                                                                                              \
    int blocking##_init(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,      \
                        MPI_Comm comm, MPI_Request *request)                                       \
    {                                                                                              \
        ENTER(PERSISTENT);                                                                         \
        return requests_keep(sending(buf, count, datatype, dest, tag, comm, mode),                 \
                             MESSAGE #immediate " " immediate_family, request);                    \
    }
SENDS(SEND_STANDARD, MPI_Send, "", MPI_Isend, "")
SENDS(SEND_SYNCHRONOUS, MPI_Ssend, "", MPI_Issend, "")
SENDS(SEND_READY, MPI_Rsend, "MPI_Send", MPI_Irsend, "MPI_Isend")
SENDS(SEND_BUFFERED, MPI_Bsend, "MPI_Send MPI_Isend", MPI_Ibsend, "MPI_Isend")

int MPI_Recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
             MPI_Status *status)
{
    ENTER(MESSAGE);
    return requests_run(receiving(buf, count, datatype, source, tag, comm), status);
}

int MPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    ENTER(MESSAGE);
    return requests_start(receiving(buf, count, datatype, source, tag, comm), request);
}

int MPI_Recv_init(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
                  MPI_Request *request)
{
    ENTER(PERSISTENT);
    return requests_keep(receiving(buf, count, datatype, source, tag, comm), MESSAGE "MPI_Irecv",
                         request);
}

int MPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
                 void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag,
                 MPI_Comm comm, MPI_Status *status)
{
    ENTER(MESSAGE);
    struct buffer out =
        buffer_open(sendbuf, 0, dest == MPI_PROC_NULL ? 0 : sendcount, sendtype, false);
    struct buffer in =
        buffer_open(recvbuf, 0, source == MPI_PROC_NULL ? 0 : recvcount, recvtype, true);
    if (buffers_overlap(&out, &in))
        FAULT(
            "Use a second buffer, or MPI_Sendrecv_replace.",
            "Overlapping buffers. MPI_Sendrecv is told to receive into memory that it sends from.");
    buffer_close(&out);
    buffer_close(&in);
    struct request *send =
        sending(sendbuf, sendcount, sendtype, dest, sendtag, comm, SEND_STANDARD);
    return requests_run_both(send, receiving(recvbuf, recvcount, recvtype, source, recvtag, comm),
                             status);
}

int MPI_Sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag,
                         int source, int recvtag, MPI_Comm comm, MPI_Status *status)
{
    ENTER(MESSAGE);
    struct request *send = sending(buf, count, datatype, dest, sendtag, comm, SEND_STANDARD);
    return requests_run_both(send, receiving(buf, count, datatype, source, recvtag, comm), status);
}
