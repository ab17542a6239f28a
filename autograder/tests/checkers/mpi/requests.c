/* Persistent requests, non-blocking collectives, and buffered and ready sends. */
#include "cases.h"

/* NOLINTBEGIN(*.MPI-Checker): these misuse requests on purpose. */

static MPI_Request request;
static int value;

CASE(persistent_is_free_between_starts, 0)
{
    int sent = 0;
    MPI_Send_init(&sent, 1, MPI_INT, right, 0, WORLD, &request);
    for (sent = 0; sent < 3; sent++) {
        MPI_Start(&request);
        assert(receive_int(left, 0) == sent);
        MPI_Wait(&request, IGNORE);
    }
}

CASE(persistent_is_read_early, 1, "This line reads", "MPI_Recv_init at", "left = value;")
{
    MPI_Recv_init(&value, 1, MPI_INT, left, 0, WORLD, &request);
    MPI_Start(&request);
    left = value;
}

CASE(starts_before_the_wait, 1, "under way already", "Wait for it before")
{
    MPI_Send_init(&value, 1, MPI_INT, right, 0, WORLD, &request);
    MPI_Start(&request);
    MPI_Start(&request);
}

CASE(starts_a_freed_buffer, 1, "Use after free", "MPI_Start(&request);")
{
    int *block = calloc(1, sizeof *block);
    MPI_Send_init(block, 1, MPI_INT, right, 0, WORLD, &request);
    free(block);
    MPI_Start(&request);
}

CASE(send_is_never_started, 1, "Deadlock", "in MPI_Recv")
{
    MPI_Send_init(&value, 1, MPI_INT, right, 0, WORLD, &request);
    MPI_Wait(&request, IGNORE);
    receive_int(left, 0);
}

CASE(collective_is_read_early, 1, "This line reads", "MPI_Iallreduce at", "left = value;")
{
    MPI_Iallreduce(&rank, &value, 1, MPI_INT, MPI_SUM, WORLD, &request);
    left = value;
}

CASE(counts_change_early, 1, "This line writes", "MPI_Ireduce_scatter at", "counts[0] = 0;")
{
    int counts[] = {1, 1, 1, 1};
    MPI_Ireduce_scatter(counts, &value, counts, MPI_INT, MPI_SUM, WORLD, &request);
    counts[0] = 0;
}

CASE(collective_is_never_waited_for, 1, "Leaked request", "this MPI_Ibarrier")
{
    MPI_Ibarrier(WORLD, &request);
}

CASE(collective_is_freed, 1, "a collective that is under way")
{
    MPI_Ibarrier(WORLD, &request);
    MPI_Request_free(&request);
}

CASE(forms_do_not_match, 1, "Mismatched collectives", "rank 0 in MPI_Barrier",
     "waits for MPI_Ibarrier (from")
{
    if (rank == 0) {
        MPI_Barrier(WORLD);
        return;
    }
    MPI_Ibarrier(WORLD, &request);
    MPI_Wait(&request, IGNORE);
}

CASE(started_in_two_orders, 1, "Mismatched collectives", "with root 0", "with root 1")
{
    int values[2] = {0};
    MPI_Request requests[2];
    for (int i = 0; i < 2; i++)
        MPI_Ibcast(&values[i], 1, MPI_INT, (rank + i) % 2, WORLD, &requests[i]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

CASE(message_passes_a_collective, 0)
{
    if (rank == 1)
        receive_int(0, 0);
    MPI_Ibarrier(WORLD, &request);
    if (rank == 0)
        send_int(0, 1, 0);
    MPI_Wait(&request, IGNORE);
}

/* Each rank is both neighbours of one other, and both its own. */
CASE(one_neighbour_on_both_sides, 0)
{
    const int sides[] = {2, 2, 1};
    const int sent[] = {0, 1, 2, 3, 4, 5};
    int received[6];
    MPI_Comm grid;
    MPI_Cart_create(WORLD, 3, sides, sides, 0, &grid);
    MPI_Neighbor_alltoall(sent, 1, MPI_INT, received, 1, MPI_INT, grid);
    for (int side = 0; side < 6; side++)
        assert(received[side] == (side ^ 1));
}

CASE(types_of_alltoallw_differ, 1, "Mismatched types", "in MPI_Alltoallw")
{
    const int ones[] = {1, 1, 1, 1};
    const int places[] = {0, 4, 8, 12};
    const MPI_Datatype types[] = {MPI_INT, MPI_INT, MPI_INT, MPI_FLOAT};
    int received[RANKS];
    MPI_Alltoallw(ones, ones, places, types, received, ones, places, types, WORLD);
}

static char room[sizeof(int) + MPI_BSEND_OVERHEAD];

static void detach(void)
{
    void *address;
    int size;
    MPI_Buffer_detach((void *)&address, &size);
}

CASE(buffer_is_used_again, 0)
{
    MPI_Buffer_attach(room, sizeof room);
    for (int i = 0; i < 3; i++) {
        MPI_Bsend(&i, 1, MPI_INT, right, 0, WORLD);
        assert(receive_int(left, 0) == i);
        MPI_Barrier(WORLD);
    }
    detach();
}

CASE(no_buffer_is_attached, 1, "No buffer", "MPI_Buffer_attach first")
{
    MPI_Bsend(&rank, 1, MPI_INT, right, 0, WORLD);
}

CASE(overhead_is_forgotten, 1, "Attached buffer too small", "has 4,", "MPI_BSEND_OVERHEAD")
{
    MPI_Buffer_attach(room, sizeof(int));
    MPI_Bsend(&rank, 1, MPI_INT, right, 0, WORLD);
}

/* Rank 0 is receiving by then, but rank 1 cannot know that. */
CASE(second_message_overflows, 1, "Attached buffer too small", "rank 1 at")
{
    MPI_Buffer_attach(room, sizeof room);
    for (int i = 0; i < 2; i++) {
        if (rank == 0)
            receive_int(1, 0);
        if (rank == 1)
            MPI_Bsend(&rank, 1, MPI_INT, 0, 0, WORLD);
    }
    detach();
}

CASE(detaches_before_receiving, 1, "Deadlock", "in MPI_Buffer_detach", "for rank 1 to receive")
{
    MPI_Buffer_attach(room, sizeof room);
    MPI_Bsend(&rank, 1, MPI_INT, right, 0, WORLD);
    detach();
    receive_int(left, 0);
}

CASE(frees_an_attached_buffer, 1, "This line frees", "MPI_Buffer_attach at")
{
    void *block = malloc(sizeof room);
    MPI_Buffer_attach(block, sizeof room);
    free(block);
}

/* Here too, rank 0 is receiving by then. */
CASE(ready_by_luck, 1, "Ready send too early", "rank 1 in MPI_Rsend", "rank 0 in MPI_Recv")
{
    if (rank == 0)
        receive_int(1, 0);
    if (rank == 1)
        MPI_Rsend(&rank, 1, MPI_INT, 0, 0, WORLD);
}

CASE(ready_after_a_message, 0)
{
    if (rank == 0) {
        MPI_Irecv(&value, 1, MPI_INT, 1, 0, WORLD, &request);
        send_int(0, 1, 0);
        MPI_Wait(&request, IGNORE);
    }
    if (rank == 1) {
        receive_int(0, 0);
        MPI_Rsend(&rank, 1, MPI_INT, 0, 0, WORLD);
    }
}

CASE(claimed_message_is_gone, 1, "Deadlock", "in MPI_Recv")
{
    MPI_Message message;
    MPI_Isend(&rank, 1, MPI_INT, right, 0, WORLD, &request);
    MPI_Mprobe(left, 0, WORLD, &message, IGNORE);
    receive_int(left, 0);
}

/* NOLINTEND(*.MPI-Checker) */
