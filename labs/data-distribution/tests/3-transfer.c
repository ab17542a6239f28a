/* Task 3. Scatter and gather are tested separately, so that neither can hide the other's fault. */
#include "transfers.h"

TASK(3);
CHECKER(mpi);

static void expect_transfers(enum direction direction, bool counts_cost)
{
    const int p = ranks_size();
    ranks_add_world(LARGE_WORLD);
    if (p == LARGE_WORLD) {
        for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++)
            expect_transfer(direction, (struct distribution){pattern, 131, p, 3},
                            p / 2 * (int)pattern, MPI_COMM_WORLD, 1, counts_cost);
        return;
    }
    const int sizes[] = {9, 1, p - 1, 0, 4 * p, 53};
    int turn = 0;
    for (int i = 0; i < COUNT(sizes); i++) {
        for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++) {
            const struct distribution line = {pattern, sizes[i], p, 2 + i % 3};
            expect_transfer(direction, line, turn++ % p, MPI_COMM_WORLD, 1, counts_cost);
        }
    }
    MPI_Comm reversed = reversed_world();
    for (int root = 0; root < p; root++) {
        const struct distribution line = {BLOCK_CYCLIC, 31, p, 1 + root};
        expect_transfer(direction, line, root, reversed, 1, counts_cost);
    }
    MPI_Comm_free(&reversed);
    if (p > 2) {
        MPI_Comm smaller = smaller_world();
        expect_transfer(direction, (struct distribution){BLOCK_CYCLIC, 31, p - 1, 2}, 1, smaller, 1,
                        counts_cost);
        if (smaller != MPI_COMM_NULL)
            MPI_Comm_free(&smaller);
    }
    if (p == 2)
        expect_transfer(direction, (struct distribution){BLOCK_CYCLIC, 9, p, INT64_C(1) << 40}, 1,
                        MPI_COMM_WORLD, 1, counts_cost);
    if (p == 3)
        for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++)
            expect_transfer(direction, (struct distribution){pattern, LONG_ARRAY, p, 7}, 1,
                            MPI_COMM_WORLD, 1, counts_cost);
    if (!counts_cost)
        expect_transfer(direction, (struct distribution){CYCLIC, INT64_C(4) * p, p, 0}, 0,
                        MPI_COMM_WORLD, 2, false);
}

TEST(scatter_parts, 8, "scatter gives each rank its part, from any root")
{
    expect_transfers(SCATTER, false);
}

TEST(gather_whole, 8, "gather puts every element back in its place, on any root")
{
    expect_transfers(GATHER, false);
}

TEST(transfer_cost, 5,
     "scatter and gather send each element once, in few messages, and leak nothing")
{
    expect_transfers(SCATTER, true);
    expect_transfers(GATHER, true);

    /* Only here, and last: a message for each element would run out of time with no diagnosis. */
    if (ranks_size() == 2 && ranks_is_first_order()) {
        const struct distribution line = {BLOCK_CYCLIC, HUGE_ARRAY, 2, 1000};
        expect_transfer(SCATTER, line, 0, MPI_COMM_WORLD, 1, true);
        expect_transfer(GATHER, line, 0, MPI_COMM_WORLD, 1, true);
    }
}

TEST(transfer_failed_calls, 4, "scatter and gather call MPI_Abort if memory runs out")
{
    if (ranks_size() != 3)
        return;
    ranks_fail_calls();
    for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++) {
        const struct distribution line = {pattern, 9, 3, 2};
        expect_transfer(SCATTER, line, 1, MPI_COMM_WORLD, 1, false);
        expect_transfer(GATHER, line, 1, MPI_COMM_WORLD, 1, false);
    }
}
