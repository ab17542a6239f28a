/* Uses every call that the mpi checker models, on 4 ranks, and prints each rank's results. They
 * must be the same under the checker as on plain MPI. */
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(*.MPI-Checker): it knows neither tests nor loops of requests. */

#define WORLD MPI_COMM_WORLD
#define SHOW(label, ...)                                                                           \
    show(label, (const int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__} / sizeof(int))

enum {
    RANKS = 4,
    CELLS = 24,
    LOG_SIZE = 1 << 17
};

static int rank;
static int left;
static int right;
static int in[CELLS];
static int out[CELLS];
static char record[LOG_SIZE];

static void show(const char *label, const int *values, size_t count)
{
    char *end = record + strlen(record);
    end += sprintf(end, "%d %s:", rank, label);
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, " %d", values[i]);
    *end = '\n';
}

static void refill(void)
{
    for (int i = 0; i < CELLS; i++) {
        in[i] = 100 * (rank + 1) + i;
        out[i] = -1 - i - rank;
    }
}

static void note_out(const char *label)
{
    show(label, out, CELLS);
    refill();
}

/* MPI leaves the values of these two open. */
static int portable(int peer)
{
    return peer == MPI_PROC_NULL ? 1000 : peer == MPI_ANY_SOURCE ? 2000 : peer;
}

static void note_status(const char *label, const MPI_Status *status, MPI_Datatype type)
{
    int count;
    int elements;
    int cancelled;
    MPI_Get_count(status, type, &count);
    MPI_Get_elements(status, type, &elements);
    MPI_Test_cancelled(status, &cancelled);
    SHOW(label, portable(status->MPI_SOURCE), status->MPI_TAG, count, elements, cancelled);
    note_out(label);
}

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
#define TRY(call) ((call), note_out(#call))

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

static void try_type(MPI_Datatype type)
{
    int bytes;
    MPI_Status status;
    MPI_Datatype copy;
    MPI_Type_commit(&type);
    MPI_Type_dup(type, &copy);
    MPI_Type_free(&type);
    MPI_Type_size(copy, &bytes);
    MPI_Sendrecv(in, 1, copy, right, 6, out, CELLS, MPI_INT, left, 6, WORLD, &status);
    note_status("from a type", &status, MPI_INT);
    MPI_Sendrecv(in, bytes / 4 - 1, MPI_INT, right, 6, out, 1, copy, left, 6, WORLD, &status);
    note_status("into part of a type", &status, copy);
    TRY(MPI_Bcast(out, 1, copy, 3, WORLD));
    MPI_Type_free(&copy);
}

static void datatypes(void)
{
    const int sides[] = {4, 6};
    const int part[] = {2, 3};
    const int corner[] = {1, 2};
    const int starts[] = {7, 1};
    MPI_Datatype type;
    MPI_Datatype column;
    MPI_Type_create_subarray(2, sides, part, corner, MPI_ORDER_C, MPI_INT, &type);
    try_type(type);
    MPI_Type_indexed(2, part, starts, MPI_INT, &type);
    try_type(type);
    MPI_Type_vector(4, 1, 6, MPI_INT, &type);
    MPI_Type_create_resized(type, 0, sizeof(int), &column);
    try_type(type);
    MPI_Type_commit(&column);
    TRY(MPI_Scatter(in, 1, column, out, 4, MPI_INT, 0, WORLD));
    TRY(MPI_Allgather(in, 4, MPI_INT, out, 1, column, WORLD));
    MPI_Type_free(&column);

    struct body {
        char mark;
        double mass;
    } bodies[] = {{'a', rank}, {(char)rank, 7}};
    const int ones[] = {1, 1};
    const MPI_Aint offsets[] = {offsetof(struct body, mark), offsetof(struct body, mass)};
    const MPI_Datatype members[] = {MPI_CHAR, MPI_DOUBLE};
    MPI_Type_create_struct(2, ones, offsets, members, &type);
    MPI_Type_commit(&type);
    MPI_Sendrecv_replace(bodies, 2, type, right, 7, left, 7, WORLD, MPI_STATUS_IGNORE);
    SHOW("struct", bodies[0].mark, (int)bodies[0].mass, bodies[1].mark, (int)bodies[1].mass);
    MPI_Type_free(&type);

    char packed[256];
    int length;
    int place = 0;
    MPI_Pack_size(3, MPI_INT, WORLD, &length);
    MPI_Pack(in, 3, MPI_INT, packed, length, &place, WORLD);
    MPI_Bcast(packed, place, MPI_PACKED, 1, WORLD);
    place = 0;
    TRY(MPI_Unpack(packed, length, &place, out, 3, MPI_INT, WORLD));
}

static void try_comm(const char *label, MPI_Comm comm)
{
    if (comm == MPI_COMM_NULL) {
        show(label, NULL, 0);
        return;
    }
    int own;
    int size;
    int likeness;
    int topology;
    MPI_Status status;
    MPI_Comm_rank(comm, &own);
    MPI_Comm_size(comm, &size);
    MPI_Comm_compare(comm, WORLD, &likeness);
    MPI_Topo_test(comm, &topology);
    SHOW(label, own, size, likeness, topology);
    TRY(MPI_Allgather(&rank, 1, MPI_INT, out, 1, MPI_INT, comm));
    MPI_Sendrecv(in, 1, MPI_INT, (own + 1) % size, 8, out, 1, MPI_INT, MPI_ANY_SOURCE, 8, comm,
                 &status);
    note_status(label, &status, MPI_INT);
    MPI_Comm_free(&comm);
}

static void communicators(void)
{
    MPI_Comm comm;
    MPI_Comm_split(WORLD, rank == 1 ? MPI_UNDEFINED : rank % 2, -rank, &comm);
    try_comm("split", comm);
    MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, -rank, MPI_INFO_NULL, &comm);
    try_comm("split_type", comm);
    MPI_Comm_dup(MPI_COMM_SELF, &comm);
    try_comm("dup", comm);

    const int chosen[] = {3, 0, 2};
    MPI_Group all;
    MPI_Group some;
    MPI_Comm_group(WORLD, &all);
    MPI_Group_incl(all, 3, chosen, &some);
    MPI_Comm_create(WORLD, some, &comm);
    try_comm("create", comm);
    if (rank != 1) {
        MPI_Comm_create_group(WORLD, some, 0, &comm);
        try_comm("create_group", comm);
    }
    MPI_Group_free(&some);
    MPI_Group_free(&all);
}

static void note_group(const char *label, MPI_Group group, MPI_Group all)
{
    const int ranks[] = {0, 1, 2, 3};
    MPI_Group_size(group, &out[4]);
    MPI_Group_rank(group, &out[5]);
    MPI_Group_compare(group, all, &out[6]);
    MPI_Group_translate_ranks(all, RANKS, ranks, group, out);
    note_out(label);
    if (group != MPI_GROUP_EMPTY)
        MPI_Group_free(&group);
}

static void groups(void)
{
    const int chosen[] = {3, 0};
    int ranges[][3] = {{3, 0, -2}, {2, 2, 1}};
    MPI_Group all;
    MPI_Group some;
    MPI_Group made;
    MPI_Comm_group(WORLD, &all);
    MPI_Group_incl(all, 2, chosen, &some);
#define GROUP(call) ((call), note_group(#call, made, all))
    GROUP(MPI_Group_excl(all, 2, chosen, &made));
    GROUP(MPI_Group_range_incl(all, 2, ranges, &made));
    GROUP(MPI_Group_range_excl(all, 1, ranges, &made));
    GROUP(MPI_Group_union(some, all, &made));
    GROUP(MPI_Group_intersection(all, some, &made));
    GROUP(MPI_Group_difference(all, some, &made));
    GROUP(MPI_Group_difference(some, all, &made));
    note_group("some", some, all);
    MPI_Group_free(&all);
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

static void environment(void)
{
    int *bound;
    int *memory;
    int found;
    MPI_Comm_get_attr(WORLD, MPI_TAG_UB, (void *)&bound, &found);
    MPI_Alloc_mem(sizeof *memory, MPI_INFO_NULL, (void *)&memory);
    MPI_Sendrecv(in, 1, MPI_INT, right, *bound, memory, 1, MPI_INT, left, *bound, WORLD,
                 MPI_STATUS_IGNORE);
    SHOW("largest tag", found, *bound >= 32767, *memory);
    MPI_Free_mem(memory);
}

static void grids(void)
{
    int sides[] = {0, 0};
    const int wraps[] = {1, 0};
    const int beyond[] = {-3, 1};
    MPI_Comm grid;
    MPI_Comm line;
    MPI_Dims_create(RANKS, 2, sides);
    MPI_Cart_create(WORLD, 2, sides, wraps, 0, &grid);
    MPI_Cart_get(grid, 2, out, out + 2, out + 4);
    MPI_Cartdim_get(grid, out + 6);
    MPI_Cart_coords(grid, right, 2, out + 7);
    MPI_Cart_rank(grid, beyond, out + 9);
    MPI_Cart_shift(grid, 0, -3, out + 10, out + 11);
    MPI_Cart_shift(grid, 1, 1, out + 12, out + 13);
    for (int i = 10; i < 14; i++)
        out[i] = portable(out[i]);
    note_out("grid");
    MPI_Cart_sub(grid, wraps, &line);
    try_comm("sub", line);
    try_comm("grid", grid);
    MPI_Cart_create(WORLD, 1, sides, wraps, 0, &line);
    try_comm("small grid", line);
}

int main(void)
{
    static char records[RANKS][LOG_SIZE];
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(WORLD, &rank);
    left = (rank + RANKS - 1) % RANKS;
    right = (rank + 1) % RANKS;
    refill();
    messages();
    send_modes();
    persistent_messages();
    matched_probes();
    waits();
    moves();
    overlapping();
    reductions();
    datatypes();
    communicators();
    groups();
    neighbours();
    environment();
    grids();
    MPI_Gather(record, LOG_SIZE, MPI_CHAR, records, LOG_SIZE, MPI_CHAR, 0, WORLD);
    for (int i = 0; rank == 0 && i < RANKS; i++)
        fputs(records[i], stdout);
    return MPI_Finalize();
}

/* NOLINTEND(*.MPI-Checker) */
