/* Takes the place of the relay lab's test, to check what ranks.h counts on patterns whose cost is
 * known. */
#include "check.h"
#include "checkers/mpi/ranks.h"
#include "labkit_helpers.h"

#include <mpi.h>

/* NOLINTBEGIN(*.MPI-Checker): it knows neither tests nor loops of requests. */

#define WORLD MPI_COMM_WORLD

TASK(1);
CHECKER(mpi);

static int values[3];

static void tree(int rank, int size)
{
    for (int step = 1; step < size; step *= 2) {
        if (rank < step && rank + step < size)
            MPI_Send(values, 3, MPI_INT, rank + step, 0, WORLD);
        else if (rank >= step && rank < 2 * step)
            MPI_Recv(values, 3, MPI_INT, rank - step, 0, WORLD, MPI_STATUS_IGNORE);
    }
}

/* The largest subtree first. The receives are posted in another order than the sends. */
static void tree_at_once(int rank, int size)
{
    MPI_Request requests[RANKS_IN_TESTS];
    int count = 0;
    if (rank > 0)
        MPI_Recv(values, 3, MPI_INT, rank & (rank - 1), 0, WORLD, MPI_STATUS_IGNORE);
    for (int step = (rank > 0 ? rank & -rank : size) / 2; step > 0; step /= 2)
        MPI_Isend(values, 3, MPI_INT, rank + step, 0, WORLD, &requests[count++]);
    MPI_Waitall(count, requests, (MPI_Status[RANKS_IN_TESTS]){{0}});
}

static void linear(int rank, int size)
{
    for (int to = 1; rank == 0 && to < size; to++)
        MPI_Send(values, 3, MPI_INT, to, 0, WORLD);
    if (rank > 0)
        MPI_Recv(values, 3, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
}

static void linear_at_once(int rank, int size)
{
    if (rank > 0) {
        MPI_Recv(values, 3, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
        return;
    }
    MPI_Request requests[RANKS_IN_TESTS];
    for (int to = 1; to < size; to++)
        MPI_Isend(values, 3, MPI_INT, to, 0, WORLD, &requests[to - 1]);
    MPI_Waitall(size - 1, requests, (MPI_Status[RANKS_IN_TESTS]){{0}});
}

static void ring(int rank, int size)
{
    MPI_Sendrecv_replace(values, 3, MPI_INT, (rank + 1) % size, 0, (rank + size - 1) % size, 0,
                         WORLD, MPI_STATUS_IGNORE);
}

static void library(int rank, int size)
{
    (void)rank, (void)size;
    MPI_Bcast(values, 3, MPI_INT, 0, WORLD);
}

static void persistent_ring(int rank, int size)
{
    int received[3];
    MPI_Request requests[2];
    MPI_Recv_init(received, 3, MPI_INT, (rank + size - 1) % size, 0, WORLD, &requests[0]);
    MPI_Send_init(values, 3, MPI_INT, (rank + 1) % size, 0, WORLD, &requests[1]);
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, (MPI_Status[2]){{0}});
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

/* Detaching is a wait, so each rank receives only once its own message has gone. */
static void buffered_chain(int rank, int size)
{
    static char room[sizeof values + MPI_BSEND_OVERHEAD];
    void *address;
    int bytes;
    MPI_Buffer_attach(room, sizeof room);
    MPI_Bsend(values, 3, MPI_INT, rank + 1 < size ? rank + 1 : MPI_PROC_NULL, 0, WORLD);
    MPI_Buffer_detach((void *)&address, &bytes);
    MPI_Recv(values, 3, MPI_INT, rank > 0 ? rank - 1 : MPI_PROC_NULL, 0, WORLD, MPI_STATUS_IGNORE);
}

static void library_at_once(int rank, int size)
{
    (void)rank, (void)size;
    MPI_Request request;
    MPI_Ibcast(values, 3, MPI_INT, 0, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void library_again(int rank, int size)
{
#if MPI_VERSION >= 4
    (void)rank, (void)size;
    MPI_Request request;
    MPI_Bcast_init(values, 3, MPI_INT, 0, WORLD, MPI_INFO_NULL, &request);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);
#else
    library_at_once(rank, size);
#endif
}

TEST(families, 10, "a call counts as its other forms, once for each start")
{
    ranks_begin();
    persistent_ring(ranks_rank(), ranks_size());
    library_again(ranks_rank(), ranks_size());
    ranks_end();
    CHECK(ranks_calls("MPI_Isend") == 1 && ranks_calls("MPI_Send_init") == 1 &&
              ranks_calls("messages") == 2,
          "%ld messages", ranks_calls("messages"));
    CHECK(ranks_calls("MPI_Bcast") == 1 && ranks_calls("nonblocking_collectives") == 1,
          "%ld broadcasts", ranks_calls("MPI_Bcast"));
    CHECK(!ranks_leak(), "%s leaks", ranks_leak());
}

TEST(buffered, 10, "on request, a ring in which all send first gets through")
{
    const int size = ranks_size();
    ranks_begin_buffered();
    MPI_Send(values, 3, MPI_INT, (ranks_rank() + 1) % size, 7, WORLD);
    MPI_Recv(values, 3, MPI_INT, (ranks_rank() + size - 1) % size, 7, WORLD, MPI_STATUS_IGNORE);
    ranks_end();
    const struct ranks_traffic *seen = ranks_traffic();
    CHECK(size == 1 || (seen->total.messages_sent == size && seen->highest_tag == 7),
          "%ld messages", seen->total.messages_sent);
}

TEST(large, 10, "the largest world is counted too")
{
    ranks_add_world(RANKS_ON_REQUEST);
    ranks_begin();
    linear(ranks_rank(), ranks_size());
    ranks_end();
    const struct ranks_traffic *seen = ranks_traffic();
    const int last = ranks_size() - 1;
    CHECK(seen->rounds == last && seen->messages[0][last] == (last > 0) &&
              seen->messages[last][0] == 0,
          "%ld rounds", seen->rounds);
}

TEST(costs, 70, "each pattern costs what the textbook says, at 8 ranks")
{
    static const struct {
        void (*pattern)(int, int);
        long rounds;
        long messages;
        long from_root;
        long collectives;
    } known[] = {{tree, 3, 7, 3, 0},
                 {tree_at_once, 3, 7, 3, 0},
                 {linear, 7, 7, 7, 0},
                 {linear_at_once, 7, 7, 7, 0},
                 {ring, 1, 8, 1, 0},
                 {library, 0, 0, 0, 1},
                 {persistent_ring, 1, 8, 1, 0},
                 {buffered_chain, 7, 7, 1, 0},
                 {library_at_once, 0, 0, 0, 1},
                 {library_again, 0, 0, 0, 1}};
    for (int i = 0; ranks_size() == 8 && i < COUNT(known); i++) {
        check_trying("pattern %d", i);
        ranks_begin();
        known[i].pattern(ranks_rank(), ranks_size());
        ranks_end();
        const struct ranks_traffic *seen = ranks_traffic();
        CHECK(seen->rounds == known[i].rounds, "%ld rounds", seen->rounds);
        CHECK(seen->total.messages_received == known[i].messages, "%ld messages",
              seen->total.messages_received);
        CHECK(seen->messages[0][1] == (known[i].messages > 0), "%ld to rank 1",
              seen->messages[0][1]);
        CHECK(seen->most.bytes_sent == 12 * known[i].from_root, "%ld bytes", seen->most.bytes_sent);
        CHECK(seen->of[0].collective_bytes_sent == known[i].collectives * 7 * 12,
              "%ld bytes in collectives", seen->of[0].collective_bytes_sent);
        CHECK(ranks_calls("collectives") == known[i].collectives, "%ld calls",
              ranks_calls("collectives"));
    }
}

/* NOLINTEND(*.MPI-Checker) */
