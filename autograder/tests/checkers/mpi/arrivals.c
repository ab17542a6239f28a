/* Takes the place of the relay lab's test, to check which message a rank gets when it would take
 * any, and what that costs. */
#include "check.h"
#include "checkers/mpi/ranks.h"

#include <mpi.h>
#include <stddef.h>

/* NOLINTBEGIN(*.MPI-Checker): it knows neither tests nor loops of requests. */

#define WORLD MPI_COMM_WORLD

TASK(1);
CHECKER(mpi);

enum {
    SIZE = 4
};

/* Each way returns the rank that rank 0 hears from next. The last two need receives to be posted.
 */
static MPI_Request requests[SIZE];

static int by_wildcard(void)
{
    MPI_Status status;
    MPI_Recv(NULL, 0, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, &status);
    return status.MPI_SOURCE;
}

static int by_probe(void)
{
    MPI_Status status;
    MPI_Probe(MPI_ANY_SOURCE, 0, WORLD, &status);
    MPI_Recv(NULL, 0, MPI_INT, status.MPI_SOURCE, 0, WORLD, MPI_STATUS_IGNORE);
    return status.MPI_SOURCE;
}

static int by_waitany(void)
{
    int source;
    MPI_Waitany(SIZE, requests, &source, MPI_STATUS_IGNORE);
    return source;
}

static int by_polling(void)
{
    for (int source = 0;; source = (source + 1) % SIZE) {
        int done = 0;
        if (requests[source] != MPI_REQUEST_NULL)
            MPI_Test(&requests[source], &done, MPI_STATUS_IGNORE);
        if (done)
            return source;
    }
}

static int (*const ways[])(void) = {by_wildcard, by_probe, by_waitany, by_polling};

/* The order is neither the lowest first nor the highest. */
static void expect_2_3_1(int way, long busy)
{
    requests[0] = MPI_REQUEST_NULL;
    for (int source = 1; way >= 2 && source < SIZE; source++)
        MPI_Irecv(NULL, 0, MPI_INT, source, 0, WORLD, &requests[source]);
    ranks_work(busy);
    for (int i = 0; i < SIZE - 1; i++) {
        const int source = ways[way]();
        CHECK(source == (i + 1) % 3 + 1, "message %d is from rank %d", i, source);
    }
    /* All are done by now. clang-tidy 14 crashes on a request that is used again with no wait. */
    for (int source = 1; way >= 2 && source < SIZE; source++)
        MPI_Wait(&requests[source], MPI_STATUS_IGNORE);
}

static void try_clock(int way, long busy)
{
    static const long units[SIZE] = {0, 30, 10, 20};
    check_trying("way %d, with rank 0 busy for %ld", way, busy);
    ranks_begin();
    if (ranks_rank() == 0) {
        expect_2_3_1(way, busy);
    } else {
        ranks_work(units[ranks_rank()]);
        MPI_Send(NULL, 0, MPI_INT, 0, 0, WORLD);
    }
    MPI_Barrier(WORLD);
    ranks_work(1);
    ranks_end();
    const struct ranks_traffic *seen = ranks_traffic();
    CHECK(seen->time == (busy > 30 ? busy : 30) + 1, "the time is %ld", seen->time);
    CHECK(seen->of[2].work == 11, "rank 2 works for %ld", seen->of[2].work);
    CHECK(seen->total.work == 64 + busy, "all work for %ld", seen->total.work);
}

TEST(by_clock, 50, "the earliest message by the clock comes first, however a rank waits")
{
    for (int way = 0; ranks_size() == SIZE && way < 4; way++) {
        try_clock(way, 0);
        if (ways[way] != by_polling)
            try_clock(way, 50);
    }
}

static void swap_with(int other)
{
    MPI_Sendrecv(NULL, 0, MPI_INT, other, 1, NULL, 0, MPI_INT, other, 1, WORLD, MPI_STATUS_IGNORE);
}

/* Rank 2 can send to rank 0 in round 1, rank 3 in round 2, and rank 1 in round 3. */
static void try_rounds(int way)
{
    check_trying("way %d", way);
    ranks_begin_by_rounds();
    if (ranks_rank() == 0) {
        expect_2_3_1(way, 0);
    } else {
        if (ranks_rank() != 2)
            swap_with(SIZE - ranks_rank());
        if (ranks_rank() == 1)
            swap_with(2);
        MPI_Send(NULL, 0, MPI_INT, 0, 0, WORLD);
        if (ranks_rank() == 2)
            swap_with(1);
    }
    ranks_end();
    const struct ranks_traffic *seen = ranks_traffic();
    CHECK(seen->rounds == 3, "%ld rounds\n%s", seen->rounds, seen->picture);
}

TEST(by_rounds, 50, "on request, the message of the earliest round comes first")
{
    for (int way = 0; ranks_size() == SIZE && ways[way] != by_polling; way++)
        try_rounds(way);
}

/* NOLINTEND(*.MPI-Checker) */
