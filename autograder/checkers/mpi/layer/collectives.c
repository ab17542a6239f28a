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

static int count_of(const struct parts *parts, int rank)
{
    if (!parts->listed)
        return parts->count;
    calls_need(parts->counts, "counts");
    calls_need(parts->displacements, "displacements");
    return parts->counts[rank];
}

static void give_part(struct exchange *exchange, int to, const struct parts *parts, int rank)
{
    const int count = count_of(parts, rank);
    const long skip = parts->listed ? parts->displacements[rank] : (long)rank * count;
    exchange_give(exchange, to, parts->base, skip, count, parts->type);
}

static void take_part(struct exchange *exchange, const struct parts *parts, int rank)
{
    const int count = count_of(parts, rank);
    const long skip = parts->listed ? parts->displacements[rank] : (long)rank * count;
    exchange_take(exchange, rank, (void *)parts->base, skip, count, parts->type);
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
        exchange_give(&exchange, i, buffer, 0, count, datatype);
    exchange.parts[root].gives = false;
    if (!is_root)
        exchange_take(&exchange, root, buffer, 0, count, datatype);
    return exchange_finish(&exchange);
}

static int gather(struct parts own, struct parts all, int root, MPI_Comm comm)
{
    struct exchange exchange = exchange_start(comms_find(comm));
    const bool is_root = exchange_root(&exchange, root);
    const bool in_place = is_root && own.base == MPI_IN_PLACE;
    if (!in_place)
        give_part(&exchange, root, &own, 0);
    for (int i = 0; is_root && i < exchange.comm->size; i++)
        if (i != root || !in_place)
            take_part(&exchange, &all, i);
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
            give_part(&exchange, i, &all, i);
    if (!in_place)
        exchange_take(&exchange, root, (void *)own.base, 0, own.count, own.type);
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

static int gather_to_all(struct parts own, struct parts all, MPI_Comm comm)
{
    struct exchange exchange = exchange_start(comms_find(comm));
    exchange.in_place = own.base == MPI_IN_PLACE;
    for (int i = 0; i < exchange.comm->size; i++) {
        if (exchange.in_place)
            give_part(&exchange, i, &all, exchange.comm->rank);
        else
            give_part(&exchange, i, &own, 0);
        take_part(&exchange, &all, i);
    }
    return exchange_finish(&exchange);
}

int MPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                  int recvcount, MPI_Datatype recvtype, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return gather_to_all(equal_parts(sendbuf, sendcount, sendtype),
                         equal_parts(recvbuf, recvcount, recvtype), comm);
}

int MPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                   const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return gather_to_all(equal_parts(sendbuf, sendcount, sendtype),
                         listed_parts(recvbuf, recvcounts, displs, recvtype), comm);
}

static int all_to_all(struct parts out, struct parts in, MPI_Comm comm)
{
    struct exchange exchange = exchange_start(comms_find(comm));
    exchange.in_place = out.base == MPI_IN_PLACE;
    for (int i = 0; i < exchange.comm->size; i++) {
        give_part(&exchange, i, exchange.in_place ? &in : &out, i);
        take_part(&exchange, &in, i);
    }
    return exchange_finish(&exchange);
}

int MPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
                 int recvcount, MPI_Datatype recvtype, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return all_to_all(equal_parts(sendbuf, sendcount, sendtype),
                      equal_parts(recvbuf, recvcount, recvtype), comm);
}

int MPI_Alltoallv(const void *sendbuf, const int sendcounts[], const int sdispls[],
                  MPI_Datatype sendtype, void *recvbuf, const int recvcounts[], const int rdispls[],
                  MPI_Datatype recvtype, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return all_to_all(listed_parts(sendbuf, sendcounts, sdispls, sendtype),
                      listed_parts(recvbuf, recvcounts, rdispls, recvtype), comm);
}
