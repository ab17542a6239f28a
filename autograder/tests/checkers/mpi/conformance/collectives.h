/* Each collective, in all its forms. */
#ifndef CONFORMANCE_COLLECTIVES_H
#define CONFORMANCE_COLLECTIVES_H

#include "record.h"

/* NOLINTBEGIN(*.MPI-Checker): it knows neither tests nor loops of requests. */

static MPI_Request pending;

static void start_and_free(void)
{
    MPI_Start(&pending);
    MPI_Wait(&pending, MPI_STATUS_IGNORE);
    MPI_Request_free(&pending);
}

/* Makes a collective call in each of its forms, and after each one shows the first `shown` cells.
 * MPI leaves the rest of some buffers undefined. */
#define NOTE(label, shown) (show(label, out, (size_t)(shown)), refill())
#if MPI_VERSION >= 4
#define PERSISTENT(name, shown, ...)                                                               \
    (name(__VA_ARGS__, MPI_INFO_NULL, &pending), start_and_free(), NOTE(#name, shown))
#else
#define PERSISTENT(...) (void)start_and_free
#endif
#define FORMS_OF(shown, blocking, immediate, ...)                                                  \
    (blocking(__VA_ARGS__), NOTE(#blocking, shown), immediate(__VA_ARGS__, &pending),              \
     MPI_Wait(&pending, MPI_STATUS_IGNORE), NOTE(#immediate, shown),                               \
     PERSISTENT(blocking##_init, shown, __VA_ARGS__))
#define FORMS(...) FORMS_OF(CELLS, __VA_ARGS__)

static void moves(void)
{
    const int counts[] = {2, 0, 3, 1};
    const int places[] = {9, 7, 1, 14};
    const int own = counts[rank];
    const int owns[] = {own, own, own, own};
    const int spaced[] = {15, 10, 5, 0};
    const int pairs[] = {rank % 3, (rank + 1) % 3, (rank + 2) % 3, (rank + 3) % 3};
    const void *from = rank == 2 ? MPI_IN_PLACE : in;
    void *to = rank == 2 ? MPI_IN_PLACE : out;
    const int bytes[] = {60, 40, 20, 0};
    const MPI_Datatype types[] = {MPI_INT, MPI_2INT, MPI_INT, MPI_2INT};
    const MPI_Datatype own_types[] = {types[rank], types[rank], types[rank], types[rank]};
    const int ones[] = {1, 1, 1, 1};
    FORMS(MPI_Barrier, MPI_Ibarrier, WORLD);
    FORMS(MPI_Bcast, MPI_Ibcast, out, 3, MPI_INT, 2, WORLD);
    FORMS(MPI_Gather, MPI_Igather, in, 2, MPI_INT, out, 2, MPI_INT, 1, WORLD);
    FORMS(MPI_Gather, MPI_Igather, from, 2, MPI_INT, out, 2, MPI_INT, 2, WORLD);
    FORMS(MPI_Gatherv, MPI_Igatherv, in, own, MPI_INT, out, counts, places, MPI_INT, 3, WORLD);
    FORMS(MPI_Gatherv, MPI_Igatherv, from, own, MPI_INT, out, counts, places, MPI_INT, 2, WORLD);
    FORMS(MPI_Scatter, MPI_Iscatter, in, 2, MPI_INT, out, 2, MPI_INT, 1, WORLD);
    FORMS(MPI_Scatter, MPI_Iscatter, in, 2, MPI_INT, to, 2, MPI_INT, 2, WORLD);
    FORMS(MPI_Scatterv, MPI_Iscatterv, in, counts, places, MPI_INT, out, own, MPI_INT, 1, WORLD);
    FORMS(MPI_Scatterv, MPI_Iscatterv, in, counts, places, MPI_INT, to, own, MPI_INT, 2, WORLD);
    FORMS(MPI_Allgather, MPI_Iallgather, in, 2, MPI_INT, out, 2, MPI_INT, WORLD);
    FORMS(MPI_Allgather, MPI_Iallgather, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out, 2, MPI_INT,
          WORLD);
    FORMS(MPI_Allgatherv, MPI_Iallgatherv, in, own, MPI_INT, out, counts, places, MPI_INT, WORLD);
    FORMS(MPI_Allgatherv, MPI_Iallgatherv, MPI_IN_PLACE, 0, MPI_INT, out, counts, places, MPI_INT,
          WORLD);
    FORMS(MPI_Alltoall, MPI_Ialltoall, in, 2, MPI_INT, out, 2, MPI_INT, WORLD);
    FORMS(MPI_Alltoall, MPI_Ialltoall, MPI_IN_PLACE, 0, MPI_INT, out, 2, MPI_INT, WORLD);
    FORMS(MPI_Alltoallv, MPI_Ialltoallv, in, counts, places, MPI_INT, out, owns, spaced, MPI_INT,
          WORLD);
    FORMS(MPI_Alltoallv, MPI_Ialltoallv, MPI_IN_PLACE, NULL, NULL, MPI_INT, out, pairs, spaced,
          MPI_INT, WORLD);
    FORMS(MPI_Alltoallw, MPI_Ialltoallw, in, ones, bytes, types, out, ones, bytes, own_types,
          WORLD);
}

/* Several are under way at once, with a blocking one and a message among them. */
static void overlapping(void)
{
    MPI_Request requests[3];
    MPI_Status statuses[3];
    MPI_Comm copy;
    MPI_Comm_idup(WORLD, &copy, &requests[0]);
    MPI_Iallreduce(in, out, 1, MPI_INT, MPI_SUM, WORLD, &requests[1]);
    MPI_Ibcast(out + 1, 1, MPI_INT, 1, WORLD, &requests[2]);
    MPI_Allreduce(in, out + 2, 1, MPI_INT, MPI_MAX, WORLD);
    MPI_Sendrecv(in, 1, MPI_INT, right, 0, out + 3, 1, MPI_INT, left, 0, WORLD, statuses);
    for (int done = 0; !done;)
        MPI_Testall(3, requests, &done, statuses);
    MPI_Scan(in, out + 4, 1, MPI_INT, MPI_SUM, copy);
    MPI_Comm_free(&copy);
    note_out("overlapping");
}

/* Each pair is a map x -> a x + b. Composing them is associative, but not commutative. */
static void compose(void *earlier, void *later, int *count, MPI_Datatype *type)
{
    (void)type;
    const int *first = earlier;
    int *second = later;
    for (int i = 0; i < 2 * *count; i += 2) {
        second[i + 1] = (second[i] * first[i + 1] + second[i + 1]) % 1009;
        second[i] = second[i] * first[i] % 1009;
    }
}

static void reduce_by(MPI_Op operation, MPI_Datatype type, int width)
{
    const int counts[] = {2, 0, 3, 1};
    FORMS(MPI_Reduce, MPI_Ireduce, in, out, 2, type, operation, 1, WORLD);
    FORMS(MPI_Reduce, MPI_Ireduce, rank == 0 ? MPI_IN_PLACE : in, out, 2, type, operation, 0,
          WORLD);
    for (int in_place = 0; in_place < 2; in_place++) {
        const void *from = in_place ? MPI_IN_PLACE : in;
        FORMS(MPI_Allreduce, MPI_Iallreduce, from, out, 2, type, operation, WORLD);
        FORMS(MPI_Scan, MPI_Iscan, from, out, 2, type, operation, WORLD);
        FORMS_OF(rank > 0 ? 2 * width : 0, MPI_Exscan, MPI_Iexscan, from, out, 2, type, operation,
                 WORLD);
        FORMS_OF(counts[rank] * width, MPI_Reduce_scatter, MPI_Ireduce_scatter, from, out, counts,
                 type, operation, WORLD);
        FORMS_OF(2 * width, MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, from, out, 2, type,
                 operation, WORLD);
    }
    TRY(MPI_Reduce_local(in, out, 2, type, operation));
}

static void reductions(void)
{
    MPI_Op operation;
    MPI_Op_create(compose, 0, &operation);
    reduce_by(MPI_SUM, MPI_INT, 1);
    reduce_by(operation, MPI_2INT, 2);
    MPI_Op_free(&operation);
    struct {
        double value;
        int index;
    } best[] = {{rank % 2, rank}, {-rank, rank}};
    MPI_Allreduce(MPI_IN_PLACE, best, 2, MPI_DOUBLE_INT, MPI_MAXLOC, WORLD);
    SHOW("maxloc", (int)best[0].value, best[0].index, (int)best[1].value, best[1].index);
}

/* Along the side of 4, which wraps round, a rank has two neighbours. Along the other it has none.
 */
static void neighbours(void)
{
    const int sides[] = {4, 1};
    const int wraps[] = {1, 0};
    const int twos[] = {2, 2, 2, 2};
    const int places[] = {9, 0, 3, 6};
    const MPI_Aint bytes[] = {36, 0, 12, 24};
    const MPI_Datatype types[] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT};
    MPI_Comm ring;
    MPI_Cart_create(WORLD, 2, sides, wraps, 0, &ring);
    FORMS(MPI_Neighbor_allgather, MPI_Ineighbor_allgather, in, 2, MPI_INT, out, 2, MPI_INT, ring);
    FORMS(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv, in, 2, MPI_INT, out, twos, places,
          MPI_INT, ring);
    FORMS(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, in, 2, MPI_INT, out, 2, MPI_INT, ring);
    FORMS(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, in, twos, places, MPI_INT, out, twos,
          places, MPI_INT, ring);
    FORMS(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw, in, twos, bytes, types, out, twos, bytes,
          types, ring);
    MPI_Comm_free(&ring);
}

/* NOLINTEND(*.MPI-Checker) */

#endif
