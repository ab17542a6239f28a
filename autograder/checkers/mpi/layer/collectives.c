/* The collectives that only move data. */
#include "exchange.h"

/* A buffer with a part for each rank. The parts are equal and in order, unless they are listed. */
struct parts {
    const void *base;
    int count;
    bool listed;
    const int *counts;
    const int *displacements;
    MPI_Datatype type;
};

static struct parts equal_parts(const void *base, int count, MPI_Datatype type)
{
    return (struct parts){base, count, false, NULL, NULL, type};
}

/* The arrays matter only where the buffer does, so a null one is not yet a fault. */
static struct parts listed_parts(const void *base, const int *counts, const int *displacements,
                                 MPI_Datatype type)
{
    return (struct parts){base, 0, true, counts, displacements, type};
}

static struct buffer open_part(const struct parts *parts, int rank, bool written)
{
    if (!parts->listed)
        return buffer_open(parts->base, (long)rank * parts->count, parts->count, parts->type,
                           written);
    calls_need(parts->counts, "counts");
    calls_need(parts->displacements, "displacements");
    return buffer_open(parts->base, parts->displacements[rank], parts->counts[rank], parts->type,
                       written);
}

int MPI_Barrier(MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    struct exchange exchange = exchange_start(comms_find(comm));
    return exchange_finish(&exchange);
}

int MPI_Bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    struct exchange exchange = exchange_start(comms_find(comm));
    const bool is_root = exchange_root(&exchange, root);
    for (int i = 0; is_root && i < exchange.comm->size; i++)
        exchange_add(&exchange, i, buffer_open(buffer, 0, count, datatype, false));
    exchange.parts[root].sent = (struct signature){0};
    if (!is_root)
        exchange_add(&exchange, root, buffer_open(buffer, 0, count, datatype, true));
    return exchange_finish(&exchange);
}

static int gather(struct parts own, struct parts all, int root, MPI_Comm comm)
{
    struct exchange exchange = exchange_start(comms_find(comm));
    const bool is_root = exchange_root(&exchange, root);
    const bool in_place = is_root && own.base == MPI_IN_PLACE;
    if (!in_place)
        exchange_add(&exchange, root, open_part(&own, 0, false));
    for (int i = 0; is_root && i < exchange.comm->size; i++)
        if (i != root || !in_place)
            exchange_add(&exchange, i, open_part(&all, i, true));
    return exchange_finish(&exchange);
}

int MPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
               int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return gather(equal_parts(sendbuf, sendcount, sendtype),
                  equal_parts(recvbuf, recvcount, recvtype), root, comm);
}

int MPI_Gatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root,
                MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return gather(equal_parts(sendbuf, sendcount, sendtype),
                  listed_parts(recvbuf, recvcounts, displs, recvtype), root, comm);
}

static int scatter(struct parts all, struct parts own, int root, MPI_Comm comm)
{
    struct exchange exchange = exchange_start(comms_find(comm));
    const bool is_root = exchange_root(&exchange, root);
    const bool in_place = is_root && own.base == MPI_IN_PLACE;
    for (int i = 0; is_root && i < exchange.comm->size; i++)
        if (i != root || !in_place)
            exchange_add(&exchange, i, open_part(&all, i, false));
    if (!in_place)
        exchange_add(&exchange, root, open_part(&own, 0, true));
    return exchange_finish(&exchange);
}

int MPI_Scatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return scatter(equal_parts(sendbuf, sendcount, sendtype),
                   equal_parts(recvbuf, recvcount, recvtype), root, comm);
}

int MPI_Scatterv(const void *sendbuf, const int sendcounts[], const int displs[],
                 MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype,
                 int root, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return scatter(listed_parts(sendbuf, sendcounts, displs, sendtype),
                   equal_parts(recvbuf, recvcount, recvtype), root, comm);
}

/* Each rank gets the part that is meant for it or, in a gather, the same one. */
static int all_to_all(struct parts out, struct parts in, MPI_Comm comm, bool gathers)
{
    struct exchange exchange = exchange_start(comms_find(comm));
    exchange.in_place = out.base == MPI_IN_PLACE;
    const int own = exchange.in_place ? exchange.comm->rank : 0;
    for (int i = 0; i < exchange.comm->size; i++) {
        exchange_add(&exchange, i,
                     open_part(exchange.in_place ? &in : &out, gathers ? own : i, false));
        exchange_add(&exchange, i, open_part(&in, i, true));
    }
    return exchange_finish(&exchange);
}

int MPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                  int recvcount, MPI_Datatype recvtype, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return all_to_all(equal_parts(sendbuf, sendcount, sendtype),
                      equal_parts(recvbuf, recvcount, recvtype), comm, true);
}

int MPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                   const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return all_to_all(equal_parts(sendbuf, sendcount, sendtype),
                      listed_parts(recvbuf, recvcounts, displs, recvtype), comm, true);
}

int MPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                 int recvcount, MPI_Datatype recvtype, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return all_to_all(equal_parts(sendbuf, sendcount, sendtype),
                      equal_parts(recvbuf, recvcount, recvtype), comm, false);
}

int MPI_Alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[],
                  MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[],
                  MPI_Datatype recvtype, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return all_to_all(listed_parts(sendbuf, sendcounts, sdispls, sendtype),
                      listed_parts(recvbuf, recvcounts, rdispls, recvtype), comm, false);
}
