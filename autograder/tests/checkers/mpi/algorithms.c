/* The programs that courses teach, and their usual mistakes. */
#include "cases.h"

/* NOLINTBEGIN(*.MPI-Checker): it knows neither tests nor loops of requests. */

#define MUST(call) assert((call) == MPI_SUCCESS)

CASE(trapezoid_rule, 0, "area 9.000")
{
    double part = 0;
    double area;
    for (int i = rank; i < 3000; i += RANKS)
        part += (i * i + (i + 1) * (i + 1)) * 1e-9 / 2;
    MUST(MPI_Reduce(&part, &area, 1, MPI_DOUBLE, MPI_SUM, 0, WORLD));
    if (rank == 0)
        printf("area %.3f\n", area);
}

CASE(odd_even_sort, 0)
{
    int key = RANKS - 1 - rank;
    for (int phase = 0; phase < RANKS; phase++) {
        const int partner = (phase + rank) % 2 ? rank - 1 : rank + 1;
        const int peer = partner < 0 || partner == RANKS ? MPI_PROC_NULL : partner;
        int other = key;
        MPI_Sendrecv(&key, 1, MPI_INT, peer, 0, &other, 1, MPI_INT, peer, 0, WORLD, IGNORE);
        key = (partner < rank) == (other > key) ? other : key;
    }
    assert(key == rank);
}

static void shift(int *value, MPI_Comm grid, int direction, int steps)
{
    int from;
    int to;
    MPI_Cart_shift(grid, direction, -steps, &from, &to);
    MPI_Sendrecv_replace(value, 1, MPI_INT, to, 0, from, 0, grid, IGNORE);
}

CASE(cannon, 0)
{
    const int sides[] = {2, 2};
    const int expected[] = {19, 22, 43, 50};
    int a = 1 + rank;
    int b = 5 + rank;
    int c = 0;
    MPI_Comm grid;
    MPI_Cart_create(WORLD, 2, sides, sides, 1, &grid);
    for (int step = 0; step < 2; step++) {
        shift(&a, grid, 1, step ? 1 : rank / 2);
        shift(&b, grid, 0, step ? 1 : rank % 2);
        c += a * b;
    }
    assert(c == expected[rank]);
}

/* While the edge columns travel, it writes to those from `first` to `last`. */
static void swap_halos(int first, int last)
{
    double cells[4][6] = {{0}, {0}, {0}, {0, rank, 0, 0, rank, 0}};
    MPI_Datatype column;
    MPI_Request requests[4];
    MPI_Type_vector(4, 1, 6, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    MPI_Irecv(&cells[0][0], 1, column, left, 0, WORLD, &requests[0]);
    MPI_Irecv(&cells[0][5], 1, column, right, 1, WORLD, &requests[1]);
    MPI_Isend(&cells[0][4], 1, column, right, 0, WORLD, &requests[2]);
    MPI_Isend(&cells[0][1], 1, column, left, 1, WORLD, &requests[3]);
    MPI_Type_free(&column);
    for (int k = first; k <= last; k++)
        cells[2][k] = cells[2][k - 1] + cells[2][k + 1];
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    assert(cells[3][0] == left && cells[3][5] == right);
}

CASE(halo_overlaps_the_interior, 0)
{
    swap_halos(2, 3);
}

CASE(halo_is_read_early, 1, "This line reads", "MPI_Irecv at", "cells[2][k] =")
{
    swap_halos(1, 4);
}

/* A job of 0 stops a worker. */
static void farm(int stops)
{
    int sum = 0;
    for (int job = 0; rank > 0;) {
        send_int(job * job, 0, 0);
        if ((job = receive_int(0, 0)) == 0)
            return;
    }
    for (int job = 1; job <= 10 + stops; job++) {
        MPI_Status status;
        MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
        sum += receive_int(status.MPI_SOURCE, status.MPI_TAG);
        send_int(job <= 10 ? job : 0, status.MPI_SOURCE, 0);
    }
    assert(stops < RANKS - 1 || sum == 385);
}

CASE(master_and_workers, 0, "6 orders")
{
    farm(RANKS - 1);
}

CASE(one_worker_is_never_stopped, 1, "Deadlock", "rank 0 in MPI_Finalize", "for rank 0 to receive")
{
    farm(RANKS - 2);
}

CASE(search_with_a_stop_flag, 0, "rank 2 found it")
{
    int winner;
    int stopped = 0;
    MPI_Request request;
    MPI_Irecv(&winner, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &request);
    for (long key = rank; !stopped; key += RANKS) {
        for (int to = 0; key == 400002 && to < RANKS; to++)
            send_int(rank, to, 0);
        MPI_Test(&request, &stopped, IGNORE);
    }
    printf("rank %d found it\n", winner);
}

CASE(thousands_of_requests, 0)
{
    enum {
        MANY = 2000
    };
    static int values[MANY];
    static int work[MANY];
    static MPI_Request requests[2 * MANY];
    for (int i = 0; i < MANY; i++) {
        MPI_Irecv(&values[i], 1, MPI_INT, left, i, WORLD, &requests[i]);
        MPI_Isend(&rank, 1, MPI_INT, right, i, WORLD, &requests[MANY + i]);
    }
    for (int i = 0; i < 250 * MANY; i++)
        work[i % MANY]++;
    MPI_Waitall(2 * MANY, requests, MPI_STATUSES_IGNORE);
    assert(values[MANY - 1] == left);
}

CASE(a_hundred_thousand_messages, 0)
{
    for (int i = 0; i < 25000; i++)
        MPI_Sendrecv_replace(&rank, 1, MPI_INT, right, 0, left, 0, WORLD, IGNORE);
    assert((rank + 1) % RANKS == right);
}

CASE(a_large_message, 0)
{
    enum {
        BYTES = 64 << 20
    };
    static char bytes[BYTES];
    bytes[BYTES - 1] = (char)rank;
    if (rank == 1)
        MPI_Send(bytes, BYTES, MPI_CHAR, 0, 0, WORLD);
    if (rank == 0)
        MPI_Recv(bytes, BYTES, MPI_CHAR, 1, 0, WORLD, IGNORE);
    assert(bytes[BYTES - 1] == (rank ? rank : 1));
}

/* NOLINTEND(*.MPI-Checker) */
