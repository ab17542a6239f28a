/* Sends, receives, probes and waits. */
#ifndef CONFORMANCE_MESSAGES_H
#define CONFORMANCE_MESSAGES_H

#include "record.h"

/* NOLINTBEGIN(*.MPI-Checker): it knows neither tests nor loops of requests. */

static void messages(void)
{
    MPI_Status status;
    MPI_Request request;
    MPI_Irecv(out, 9, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &request);
    MPI_Send(in, rank, MPI_INT, right, 10 + rank, WORLD);
    MPI_Wait(&request, &status);
    note_status("short", &status, MPI_INT);
    MPI_Wait(&request, &status);
    note_status("null request", &status, MPI_INT);
    MPI_Barrier(WORLD);

    MPI_Issend(in, 3, MPI_INT, right, 1, WORLD, &request);
    MPI_Probe(MPI_ANY_SOURCE, 1, WORLD, &status);
    int found = 0;
    while (!found)
        MPI_Iprobe(status.MPI_SOURCE, 1, WORLD, &found, MPI_STATUS_IGNORE);
    MPI_Recv(out, 3, MPI_INT, left, 1, WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    note_status("probe", &status, MPI_INT);

    MPI_Ssend(in, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD);
    MPI_Recv(out, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &status);
    note_status("nobody", &status, MPI_INT);
    MPI_Sendrecv(in, 2, MPI_INT, rank, 2, out, 5, MPI_INT, rank, 2, WORLD, &status);
    note_status("itself", &status, MPI_INT);
    MPI_Sendrecv_replace(out, 5, MPI_INT, left, 3, right, 3, WORLD, &status);
    note_status("replace", &status, MPI_INT);

    MPI_Irecv(out, 1, MPI_INT, left, 99, WORLD, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &found);
    SHOW("cancel", found, request == MPI_REQUEST_NULL);
    MPI_Isend(&rank, 1, MPI_INT, right, 4, WORLD, &request);
    MPI_Request_free(&request);
    MPI_Recv(out, 1, MPI_INT, left, 4, WORLD, &status);
    note_status("freed", &status, MPI_INT);
}

static void send_modes(void)
{
    static char room[3 * (2 * sizeof(int) + MPI_BSEND_OVERHEAD)];
    MPI_Request requests[4];
    MPI_Status statuses[4];
    MPI_Buffer_attach(room, sizeof room);
    MPI_Bsend(in, 2, MPI_INT, right, 1, WORLD);
    in[0] = 0;
    MPI_Ibsend(in, 2, MPI_INT, right, 1, WORLD, requests);
    MPI_Wait(requests, MPI_STATUS_IGNORE);
    MPI_Bsend_init(in + 2, 2, MPI_INT, right, 1, WORLD, requests);
    MPI_Start(requests);
    MPI_Wait(requests, MPI_STATUS_IGNORE);
    MPI_Request_free(requests);
    for (int i = 0; i < 6; i += 2)
        MPI_Recv(out + i, 2, MPI_INT, left, 1, WORLD, statuses);
    void *address;
    int size;
    MPI_Buffer_detach(&address, &size);
    SHOW("detach", address == room, size == sizeof room);
    note_status("buffered", statuses, MPI_INT);

    for (int i = 0; i < 3; i++)
        MPI_Irecv(out + i, 1, MPI_INT, left, 2, WORLD, &requests[i]);
    MPI_Barrier(WORLD);
    MPI_Rsend(in, 1, MPI_INT, right, 2, WORLD);
    MPI_Irsend(in + 1, 1, MPI_INT, right, 2, WORLD, &requests[3]);
    MPI_Wait(&requests[3], MPI_STATUS_IGNORE);
    MPI_Rsend_init(in + 2, 1, MPI_INT, right, 2, WORLD, &requests[3]);
    MPI_Start(&requests[3]);
    MPI_Waitall(4, requests, statuses);
    MPI_Request_free(&requests[3]);
    note_status("ready", &statuses[2], MPI_INT);
}

static void persistent_messages(void)
{
    MPI_Request requests[4];
    MPI_Status statuses[4];
    MPI_Datatype pair;
    MPI_Type_vector(2, 1, 3, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Recv_init(out, 1, pair, MPI_ANY_SOURCE, 3, WORLD, &requests[0]);
    MPI_Recv_init(out + 1, 2, MPI_INT, right, 4, WORLD, &requests[1]);
    MPI_Send_init(in, 2, MPI_INT, right, 3, WORLD, &requests[2]);
    MPI_Ssend_init(in, 1, pair, left, 4, WORLD, &requests[3]);
    MPI_Type_free(&pair);
    for (int round = 0; round < 2; round++) {
        in[0] = round;
        MPI_Startall(4, requests);
        MPI_Waitall(4, requests, statuses);
        note_status("persistent", statuses, MPI_INT);
    }
    int index;
    MPI_Wait(requests, statuses);
    note_status("inactive", statuses, MPI_INT);
    MPI_Waitany(4, requests, &index, MPI_STATUS_IGNORE);
    SHOW("none active", index, requests[0] == MPI_REQUEST_NULL);
    for (int i = 0; i < 4; i++)
        MPI_Request_free(&requests[i]);
    SHOW("freed", requests[0] == MPI_REQUEST_NULL);
}

/* The plain receive must pass over the two messages that have been claimed. */
static void matched_probes(void)
{
    MPI_Request requests[4];
    MPI_Status statuses[4];
    MPI_Message claimed[2];
    for (int i = 0; i < 3; i++)
        MPI_Isend(in + i, i + 1, MPI_INT, right, 9, WORLD, &requests[i]);
    MPI_Mprobe(MPI_ANY_SOURCE, 9, WORLD, &claimed[0], statuses);
    for (int found = 0; !found;)
        MPI_Improbe(left, 9, WORLD, &found, &claimed[1], MPI_STATUS_IGNORE);
    MPI_Recv(out, 3, MPI_INT, left, 9, WORLD, MPI_STATUS_IGNORE);
    MPI_Imrecv(out + 4, 3, MPI_INT, &claimed[1], &requests[3]);
    MPI_Mrecv(out + 8, 3, MPI_INT, &claimed[0], statuses);
    MPI_Waitall(4, requests, (MPI_Status[4]){{0}});
    note_status("claimed", statuses, MPI_INT);
    MPI_Mprobe(MPI_PROC_NULL, 9, WORLD, claimed, MPI_STATUS_IGNORE);
    SHOW("no message", claimed[0] == MPI_MESSAGE_NO_PROC, claimed[1] == MPI_MESSAGE_NULL);
    MPI_Mrecv(out, 1, MPI_INT, claimed, statuses);
    note_status("no message", statuses, MPI_INT);
}

/* Returns how many of the four requests it ended. */
static int end_by(int way, MPI_Request *requests)
{
    int done = 0;
    int indices[4];
    MPI_Status statuses[4];
    switch (way) {
    case 0:
        MPI_Waitall(4, requests, statuses);
        return 4;
    case 1:
        MPI_Testall(4, requests, &done, statuses);
        return 4 * done;
    case 2:
        MPI_Waitany(4, requests, indices, statuses);
        return 1;
    case 3:
        MPI_Testany(4, requests, indices, &done, statuses);
        return done;
    case 4:
        MPI_Waitsome(4, requests, &done, indices, statuses);
        return done;
    case 5:
        MPI_Testsome(4, requests, &done, indices, statuses);
        return done;
    default:
        while (*requests == MPI_REQUEST_NULL)
            requests++;
        MPI_Test(requests, &done, statuses);
        return done;
    }
}

static void waits(void)
{
    MPI_Request requests[4];
    for (int way = 0; way < 7; way++) {
        for (int i = 0; i < 2; i++) {
            MPI_Irecv(&out[i], 1, MPI_INT, left, 5, WORLD, &requests[i]);
            MPI_Isend(&in[i], 1, MPI_INT, right, 5, WORLD, &requests[2 + i]);
        }
        for (int ended = 0; ended < 4;)
            ended += end_by(way, requests);
        note_out("in order");
    }
    int index;
    MPI_Waitany(4, requests, &index, MPI_STATUS_IGNORE);
    SHOW("none left", index, end_by(1, requests), end_by(3, requests), end_by(4, requests),
         end_by(5, requests));
}

/* NOLINTEND(*.MPI-Checker) */

#endif
