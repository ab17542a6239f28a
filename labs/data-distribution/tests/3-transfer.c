/* Task 3. Scatter and gather are tried apart, so that neither can hide the other's fault. */
#include "transfer.h"

#include "arrays.h"

TASK(3);
CHECKER(mpi);

enum direction {
    SCATTER,
    GATHER
};

static void expect_transfer(enum direction direction, struct distribution line, int root,
                            MPI_Comm comm, bool counts_cost)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    need_line(line);
    check_trying("%s %s, with root %d%s", direction == SCATTER ? "scattering" : "gathering",
                 line_words(line).text, root, comm_words(comm));
    const struct array whole = poisoned_array("whole", rank == root ? line.n : 0);
    const struct array part = poisoned_part("part", line, rank);
    fill(direction == SCATTER ? whole : part);

    ranks_begin();
    if (direction == SCATTER)
        scatter(line, whole.values, part.values, root, comm);
    else
        gather(line, part.values, whole.values, root, comm);
    ranks_end();

    expect_filled_and_free(whole);
    expect_filled_and_free(part);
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
            expect_transfer(direction, line, turn++ % p, MPI_COMM_WORLD, counts_cost);
        }
    }
    MPI_Comm reversed = reversed_world();
    for (int root = 0; root < p; root++) {
        const struct distribution line = {BLOCK_CYCLIC, 31, p, 1 + root};
        expect_transfer(direction, line, root, reversed, counts_cost);
    }
    MPI_Comm_free(&reversed);
}

TEST(scatter_parts, 9, "scatter gives each rank its part, from any root")
{
    expect_transfers(SCATTER, false);
}

TEST(gather_whole, 9, "gather puts every element back in its place, on any root")
{
    expect_transfers(GATHER, false);
}

TEST(transfer_cost, 7, "both send each element once, in few messages, and free what they take")
{
    expect_transfers(SCATTER, true);
    expect_transfers(GATHER, true);
}
