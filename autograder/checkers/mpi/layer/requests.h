/* Sends, receives and collectives. Each call makes a request, and then runs it, starts it or keeps
 * it, as the call is blocking, non-blocking or persistent. */
#ifndef LABKIT_MPI_REQUESTS_H
#define LABKIT_MPI_REQUESTS_H

#include "exchange.h"

struct request;

/* The largest valid tag. */
extern int requests_tag_bound;

/* Standard sends end at once, as if the library had a buffer without limit. */
extern bool requests_are_eager;

/* A packet with the peer and the tag, which are checked. The peer is not MPI_PROC_NULL. */
struct packet requests_envelope(enum packet_kind kind, int peer, int tag, const struct comm *comm);

/* Where a message goes, or comes from. `mode` is a send's, and `claim` a receive's. */
struct address {
    int peer;
    int tag;
    const struct comm *comm;
    enum send_mode mode;
    int claim;
};

/* kind is PACKET_SEND or PACKET_RECEIVE. */
struct request *requests_message(enum packet_kind kind, const void *base, int count,
                                 MPI_Datatype type, struct address address);
struct request *requests_collective(struct exchange exchange);

/* These take over a new request, and return MPI_SUCCESS. For the two that run, status may be
 * MPI_STATUS_IGNORE. `family` is what each start of a persistent request counts as. */
int requests_run(struct request *request, MPI_Status *status);
int requests_run_both(struct request *send, struct request *receive, MPI_Status *status);
int requests_start(struct request *request, MPI_Request *handle);
int requests_keep(struct request *request, const char *family, MPI_Request *handle);

/* What MPI_Start, MPI_Cancel and MPI_Request_free do. */
void requests_restart(const MPI_Request *handle);
void requests_cancel(const MPI_Request *handle);
void requests_free(MPI_Request *handle);

/* What requests_end returns, besides the index of a request that has ended. */
enum {
    NOT_YET = -1,
    NONE_ACTIVE = -2
};

/* Waits or polls, and sets what has ended to MPI_REQUEST_NULL, unless it is persistent. statuses is
 * NULL, or has one entry for PACKET_WAIT_ANY and `count` for PACKET_WAIT_ALL. */
int requests_end(enum packet_kind kind, bool is_poll, int count, MPI_Request *handles,
                 MPI_Status *statuses);

/* It is a fault if one is still pending. `when` is as in "calls MPI_Finalize". */
void requests_expect_none(const char *when);

#endif
