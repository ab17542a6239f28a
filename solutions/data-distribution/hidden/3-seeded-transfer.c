/* Task 3 on seeded arrays and roots. Every rank draws the same numbers. */
#include "dealt.h"
#include "tests/transfers.h"

TASK(3);
CHECKER(mpi);

static void expect_on(MPI_Comm comm, struct distribution line, struct generator *numbers,
                      enum direction direction, bool counts_cost)
{
    expect_transfer(direction, line, (int)below(numbers, line.p), comm, 1, counts_cost);
    if (comm != MPI_COMM_WORLD && comm != MPI_COMM_NULL)
        MPI_Comm_free(&comm);
}

static void expect_transfers(enum direction direction, bool counts_cost)
{
    const int p = ranks_size();
    struct generator numbers = {check_seed() + (uint64_t)p};
    const int64_t n = INT64_C(4) * p + below(&numbers, 60);
    const int64_t b = 2 + below(&numbers, 3);
    const struct distribution lines[] = {
        {BLOCK, n, p, b}, {BLOCK_CYCLIC, n, p, b}, {p % 3, p % 4 == 2 ? 0 : p - 1, p, b}};
    for (int i = 0; i < COUNT(lines); i++)
        expect_on(i == p % 2 ? reversed_world() : MPI_COMM_WORLD, lines[i], &numbers, direction,
                  counts_cost);
    if (p > 2)
        expect_on(smaller_world(), (struct distribution){CYCLIC, n, p - 1, b}, &numbers, direction,
                  counts_cost);
    if (p == 3)
        expect_on(MPI_COMM_WORLD, (struct distribution){BLOCK_CYCLIC, LONG_ARRAY + n, p, b},
                  &numbers, direction, counts_cost);
    if (!counts_cost)
        expect_transfer(direction, (struct distribution){CYCLIC, n, p, b}, 0, MPI_COMM_WORLD, 2,
                        false);
}

TEST(scatter_parts, 8, "scatter gives each rank its part of any array")
{
    expect_transfers(SCATTER, false);
}

TEST(gather_whole, 8, "gather puts every element of any array back in its place")
{
    expect_transfers(GATHER, false);
}

TEST(transfer_cost, 5, "any array is moved once, in few messages, and nothing leaks")
{
    expect_transfers(SCATTER, true);
    expect_transfers(GATHER, true);

    /* Only here, and last: a message for each element would run out of time with no diagnosis. */
    if (ranks_size() == 2 && ranks_is_first_order()) {
        struct generator numbers = {check_seed()};
        const struct distribution line = {BLOCK_CYCLIC, HUGE_ARRAY, 2, 500 + below(&numbers, 1000)};
        expect_on(MPI_COMM_WORLD, line, &numbers, SCATTER, true);
        expect_on(MPI_COMM_WORLD, line, &numbers, GATHER, true);
    }
}
