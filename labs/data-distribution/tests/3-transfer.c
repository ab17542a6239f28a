/* Task 3. Scatter and gather are tried apart, so that neither can hide the other's fault. */
#include "transfer.h"

#include "arrays.h"

TASK(3);
CHECKER(mpi);

enum direction {
    SCATTER,
    GATHER
};

/* Nothing comes between the calls, so a fast rank may start the second while others are in the
 * first. */
static void expect_transfer(enum direction direction, struct distribution line, int root,
                            MPI_Comm comm, int calls, bool counts_cost)
{
    const int rank = rank_in(comm);
    need_line(line);
    check_trying("%s %s%s,\n      with root %d (`whole` is NULL on every other rank),\n      %s",
                 direction == SCATTER ? "scattering" : "gathering", line_words(line).text,
                 calls_words(calls), root, comm_words(comm, line.p));
    struct array wholes[MOST_CALLS];
    struct array parts[MOST_CALLS];
    for (int call = 0; call < calls; call++) {
        wholes[call] =
            poisoned_array(call ? "The second call's whole" : "whole", rank == root ? line.n : 0);
        parts[call] = poisoned_part(call ? "The second call's part" : "part", line, rank);
        fill(direction == SCATTER ? wholes[call] : parts[call], call);
    }

    ranks_forbid_world(comm != MPI_COMM_WORLD);
    ranks_begin();
    for (int call = 0; call < calls && comm != MPI_COMM_NULL; call++) {
        if (direction == SCATTER)
            scatter(line, wholes[call].values, parts[call].values, root, comm);
        else
            gather(line, parts[call].values, wholes[call].values, root, comm);
    }
    ranks_end();

    for (int call = 0; call < calls; call++) {
        expect_filled_and_free(wholes[call], call);
        expect_filled_and_free(parts[call], call);
    }
    if (counts_cost)
        expect_direct(line.n - map_count(line, root), line.p - 1);
    else
        ranks_traffic(); /* No rank starts the next case while another may yet fail this one. */
}

static void expect_transfers(enum direction direction, bool counts_cost)
{
    const int p = ranks_size();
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
    if (p == 3)
        for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++)
            expect_transfer(direction, (struct distribution){pattern, LONG_ARRAY, p, 7}, 1,
                            MPI_COMM_WORLD, 1, counts_cost);
    if (!counts_cost)
        expect_transfer(direction, (struct distribution){CYCLIC, INT64_C(4) * p, p, 0}, 0,
                        MPI_COMM_WORLD, 2, false);
}

TEST(scatter_parts, 9, "scatter gives each rank its part, from any root")
{
    expect_transfers(SCATTER, false);
}

TEST(gather_whole, 9, "gather puts every element back in its place, on any root")
{
    expect_transfers(GATHER, false);
}

TEST(transfer_cost, 7,
     "scatter and gather send each element once, in few messages, and leak nothing")
{
    expect_transfers(SCATTER, true);
    expect_transfers(GATHER, true);

    /* Only here, and last: a message for each element would run out of time with no diagnosis. */
    if (ranks_size() == 2) {
        const struct distribution line = {BLOCK_CYCLIC, HUGE_ARRAY, 2, 1000};
        expect_transfer(SCATTER, line, 0, MPI_COMM_WORLD, 1, true);
        expect_transfer(GATHER, line, 0, MPI_COMM_WORLD, 1, true);
    }
}
