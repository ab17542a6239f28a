/* The collectives that combine data. The real library does the arithmetic. */
#include "exchange.h"

struct reduction {
    const void *in;
    void *out;
    MPI_Datatype type;
    MPI_Op operation;
};

static struct exchange start(struct reduction *reduction, MPI_Comm comm, bool may_be_in_place)
{
    struct exchange exchange = exchange_start(comms_find(comm));
    types_operation(reduction->operation);
    exchange.operation = reduction->operation;
    exchange.in_place = may_be_in_place && reduction->in == MPI_IN_PLACE;
    if (exchange.in_place)
        reduction->in = reduction->out;
    return exchange;
}

int MPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
               int root, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    struct reduction reduction = {sendbuf, recvbuf, datatype, op};
    struct exchange exchange = start(&reduction, comm, comms_find(comm)->rank == root);
    const bool is_root = exchange_root(&exchange, root);
    exchange_add(&exchange, root, buffer_open(reduction.in, 0, count, datatype, false));
    for (int i = 0; is_root && i < exchange.comm->size; i++)
        exchange_add(&exchange, i, buffer_open(recvbuf, 0, count, datatype, true));
    return exchange_finish(&exchange);
}

/* Each rank combines the values of the ranks that lie less than `reach` above it. */
static int reduce_ranks(struct reduction reduction, int count, MPI_Comm comm, int reach)
{
    struct exchange exchange = start(&reduction, comm, true);
    const int rank = exchange.comm->rank;
    for (int i = 0; i < exchange.comm->size; i++) {
        if (rank < i + reach)
            exchange_add(&exchange, i, buffer_open(reduction.in, 0, count, reduction.type, false));
        if (i < rank + reach)
            exchange_add(&exchange, i, buffer_open(reduction.out, 0, count, reduction.type, true));
    }
    return exchange_finish(&exchange);
}

int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                  MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return reduce_ranks((struct reduction){sendbuf, recvbuf, datatype, op}, count, comm, MAX_RANKS);
}

int MPI_Scan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
             MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return reduce_ranks((struct reduction){sendbuf, recvbuf, datatype, op}, count, comm, 1);
}

int MPI_Exscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
               MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return reduce_ranks((struct reduction){sendbuf, recvbuf, datatype, op}, count, comm, 0);
}

/* Each rank gets `count` items, unless there are counts. */
static int reduce_and_scatter(struct reduction reduction, int count, const int *counts,
                              MPI_Comm comm)
{
    struct exchange exchange = start(&reduction, comm, true);
    const int own = counts ? counts[exchange.comm->rank] : count;
    long skip = 0;
    for (int i = 0; i < exchange.comm->size; i++) {
        exchange_add(
            &exchange, i,
            buffer_open(reduction.in, skip, counts ? counts[i] : count, reduction.type, false));
        exchange_add(&exchange, i, buffer_open(reduction.out, 0, own, reduction.type, true));
        skip += counts ? counts[i] : count;
    }
    return exchange_finish(&exchange);
}

int MPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int recvcounts[],
                       MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    calls_need(recvcounts, "counts");
    return reduce_and_scatter((struct reduction){sendbuf, recvbuf, datatype, op}, 0, recvcounts,
                              comm);
}

int MPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount,
                             MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    ENTER(COLLECTIVE);
    return reduce_and_scatter((struct reduction){sendbuf, recvbuf, datatype, op}, recvcount, NULL,
                              comm);
}
