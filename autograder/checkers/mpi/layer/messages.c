/* Sends, receives and probes. No send is buffered, so the plain and synchronous ones are the same.
 */
#include "polls.h"
#include "requests.h"

#include <stdlib.h>
#include <string.h>

static int wait_for(MPI_Request request, MPI_Status *status)
{
    requests_end(PACKET_WAIT_ALL, false, 1, &request, unless_ignored(status));
    return MPI_SUCCESS;
}

static int hand_over(MPI_Request started, MPI_Request *request)
{
    calls_need(request, "request");
    *request = started;
    return MPI_SUCCESS;
}

#define SENDS(blocking, immediate)                                                                 \
    int blocking(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,             \
                 MPI_Comm comm)                                                                    \
    {                                                                                              \
        ENTER(MESSAGE);                                                                            \
        return wait_for(requests_start(PACKET_SEND, buf, count, datatype, dest, tag, comm),        \
                        MPI_STATUS_IGNORE);                                                        \
    }                                                                                              \
    int immediate(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,            \
                  MPI_Comm comm, MPI_Request *request)                                             \
    {                                                                                              \
        ENTER(MESSAGE);                                                                            \
        return hand_over(requests_start(PACKET_SEND, buf, count, datatype, dest, tag, comm),       \
                         request);                                                                 \
    }
SENDS(MPI_Send, MPI_Isend)
SENDS(MPI_Ssend, MPI_Issend)

int MPI_Recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
             MPI_Status *status)
{
    ENTER(MESSAGE);
    return wait_for(requests_start(PACKET_RECEIVE, buf, count, datatype, source, tag, comm),
                    status);
}

int MPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    ENTER(MESSAGE);
    return hand_over(requests_start(PACKET_RECEIVE, buf, count, datatype, source, tag, comm),
                     request);
}

static int wait_for_both(MPI_Request send, MPI_Request receive, MPI_Status *status)
{
    MPI_Request requests[] = {send, receive};
    MPI_Status statuses[2];
    requests_end(PACKET_WAIT_ALL, false, 2, requests, statuses);
    if (unless_ignored(status))
        *status = statuses[1];
    return MPI_SUCCESS;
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
    MPI_Request send =
        requests_start(PACKET_SEND, sendbuf, sendcount, sendtype, dest, sendtag, comm);
    return wait_for_both(
        send, requests_start(PACKET_RECEIVE, recvbuf, recvcount, recvtype, source, recvtag, comm),
        status);
}

int MPI_Sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag,
                         int source, int recvtag, MPI_Comm comm, MPI_Status *status)
{
    ENTER(MESSAGE);
    const struct buffer buffer = buffer_open(buf, 0, count, datatype, true);
    const size_t span = buffer.high - buffer.low;
    char *copy = resize_array(NULL, span + 1, 1);
    if (span > 0)
        memcpy(copy, (const void *)buffer.low, span);
    MPI_Request send = requests_start(PACKET_SEND, copy + ((uintptr_t)buffer.start - buffer.low),
                                      count, datatype, dest, sendtag, comm);
    wait_for_both(send, requests_start(PACKET_RECEIVE, buf, count, datatype, source, recvtag, comm),
                  status);
    free(copy);
    return MPI_SUCCESS;
}

/* In every other order, the first MPI_Iprobe of a line fails whatever has arrived, as a slow
 * network would. */
static bool is_early(void)
{
    static uintptr_t *sites;
    static size_t count;
    static long run;
    if (run != self.runs)
        count = 0;
    run = self.runs;
    for (size_t i = 0; i < count; i++)
        if (sites[i] == self.call.site)
            return false;
    sites = resize_array(sites, count + 1, sizeof *sites);
    sites[count++] = self.call.site;
    return self.run.order % 2 == 0;
}

static bool probe(bool is_poll, int source, int tag, MPI_Comm handle, MPI_Status *status)
{
    static long packets_at_find = -1; /* What has just been found must be found again. */
    const struct comm *comm = comms_find(handle);
    if (source == MPI_PROC_NULL) {
        requests_set_status(unless_ignored(status), NULL, comm);
        return true;
    }
    struct packet packet = requests_envelope(PACKET_PROBE, source, tag, comm);
    packet.is_poll = is_poll;
    const char *reply;
    if ((is_poll && self.packets != packets_at_find && is_early()) ||
        !polls_ask(packet, &(struct text){0}, &reply))
        return false;
    packets_at_find = self.packets;
    struct delivery delivery;
    memcpy(&delivery, reply, sizeof delivery);
    requests_set_status(unless_ignored(status), &delivery, comm);
    return true;
}

int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status)
{
    ENTER(OTHER);
    probe(false, source, tag, comm, status);
    return MPI_SUCCESS;
}

int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
    ENTER(OTHER);
    calls_need(flag, "flag");
    *flag = probe(true, source, tag, comm, status);
    return MPI_SUCCESS;
}
