/* Probes, and receiving a message that a matched probe has claimed. */
#include "polls.h"
#include "requests.h"
#include "statuses.h"

#include <string.h>

/* Claim n is at index n - 1. Its comm is NULL once it has been received. */
static struct address *claims;
static int claim_count;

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

/* It claims what it finds, unless message is NULL. */
static bool probe(bool is_poll, int source, int tag, MPI_Comm handle, MPI_Message *message,
                  MPI_Status *status)
{
    static long packets_at_find = -1; /* What has just been found must be found again. */
    const struct comm *comm = comms_find(handle);
    if (source == MPI_PROC_NULL) {
        status_set(statuses_wanted(status, 1), NULL, comm);
        if (message)
            *message = MPI_MESSAGE_NO_PROC;
        return true;
    }
    struct packet packet = requests_envelope(PACKET_PROBE, source, tag, comm);
    packet.is_poll = is_poll;
    packet.request = message ? claim_count + 1 : 0;
    const char *reply;
    if ((is_poll && self.packets != packets_at_find && is_early()) ||
        !polls_ask(packet, &(struct text){0}, &reply))
        return false;
    packets_at_find = self.packets;
    struct delivery delivery;
    memcpy(&delivery, reply, sizeof delivery);
    status_set(statuses_wanted(status, 1), &delivery, comm);
    if (message) {
        handle_make(message, sizeof(MPI_Message), MESSAGE_HANDLE, claim_count);
        claims = array_grow(claims, (size_t)claim_count, sizeof *claims);
        claims[claim_count++] = (struct address){group_rank_of(&comm->group, delivery.source),
                                                 delivery.tag, comm, .claim = packet.request};
    }
    return true;
}

int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status)
{
    ENTER(OTHER);
    probe(false, source, tag, comm, NULL, status);
    return MPI_SUCCESS;
}

int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
    ENTER(OTHER);
    calls_need(flag, "flag");
    *flag = probe(true, source, tag, comm, NULL, status);
    return MPI_SUCCESS;
}

int MPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status)
{
    ENTER("MPI_Probe");
    calls_need(message, "message");
    probe(false, source, tag, comm, message, status);
    return MPI_SUCCESS;
}

int MPI_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message,
                MPI_Status *status)
{
    ENTER("MPI_Iprobe");
    calls_need(flag, "flag");
    calls_need(message, "message");
    *flag = probe(true, source, tag, comm, message, status);
    return MPI_SUCCESS;
}

static struct request *receiving(void *buf, int count, MPI_Datatype datatype, MPI_Message *message)
{
    calls_need(message, "message");
    struct address address = {.peer = MPI_PROC_NULL};
    if (*message != MPI_MESSAGE_NO_PROC) {
        const int index = handle_number(message, sizeof(MPI_Message), MESSAGE_HANDLE);
        if (index < 0 || index >= claim_count || !claims[index].comm)
            FAULT(NULL,
                  "Bad argument. %s is given a message that no probe has found, or that has "
                  "been received already.",
                  self.call.name);
        address = claims[index];
        claims[index].comm = NULL;
    }
    *message = MPI_MESSAGE_NULL;
    return requests_message(PACKET_RECEIVE, buf, count, datatype, address);
}

int MPI_Mrecv(void *buf, int count, MPI_Datatype datatype, MPI_Message *message, MPI_Status *status)
{
    ENTER(MESSAGE "MPI_Recv");
    return requests_run(receiving(buf, count, datatype, message), status);
}

int MPI_Imrecv(void *buf, int count, MPI_Datatype datatype, MPI_Message *message,
               MPI_Request *request)
{
    ENTER(MESSAGE "MPI_Irecv");
    return requests_start(receiving(buf, count, datatype, message), request);
}
