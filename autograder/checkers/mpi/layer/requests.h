/* Sends and receives that have been started. A blocking call starts one and waits for it. */
#ifndef LABKIT_MPI_REQUESTS_H
#define LABKIT_MPI_REQUESTS_H

#include "buffers.h"
#include "comms.h"

/* A packet with the peer and the tag, which are checked. The peer is not MPI_PROC_NULL. */
struct packet requests_envelope(enum packet_kind kind, int peer, int tag, const struct comm *comm);

/* kind is PACKET_SEND or PACKET_RECEIVE. */
MPI_Request requests_start(enum packet_kind kind, const void *base, int count, MPI_Datatype type,
                           int peer, int tag, MPI_Comm comm);

/* What requests_end returns, besides the index of a request that has ended. */
enum {
    NOT_YET = -1,
    NONE_ACTIVE = -2
};

/* Waits or polls, and sets what has ended to MPI_REQUEST_NULL. statuses is NULL, or has one entry
 * for PACKET_WAIT_ANY and `count` for PACKET_WAIT_ALL. */
int requests_end(enum packet_kind kind, bool is_poll, int count, MPI_Request *handles,
                 MPI_Status *statuses);

/* delivery is NULL for a peer of MPI_PROC_NULL. status may be NULL. */
void requests_set_status(MPI_Status *status, const struct delivery *delivery,
                         const struct comm *comm);

/* It is a fault if one is still pending. `when` is as in "calls MPI_Finalize". */
void requests_expect_none(const char *when);

/* Open MPI's MPI_STATUS_IGNORE is a null pointer, but MPICH stops at one. */
static inline MPI_Status *unless_ignored(MPI_Status *status)
{
    if (status != MPI_STATUS_IGNORE)
        calls_need(status, "status, instead of MPI_STATUS_IGNORE");
    return status == MPI_STATUS_IGNORE ? NULL : status;
}

#endif
