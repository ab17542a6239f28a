/* Task 5, a stretch. */
#include "redistribute.h"

#include "arrays.h"

TASK(5);
CHECKER(mpi);

static void expect_redistributed(struct distribution from, struct distribution to, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    need_line(from);
    need_line(to);
    check_trying("moving %s to %s%s", line_words(from).text, line_words(to).text, comm_words(comm));
    const struct array old_part = poisoned_part("old_part", from, rank);
    const struct array new_part = poisoned_part("new_part", to, rank);
    fill(old_part);

    ranks_begin();
    redistribute(from, old_part.values, to, new_part.values, comm);
    ranks_end();

    expect_filled_and_free(old_part);
    expect_filled_and_free(new_part);
    int64_t moving = 0;
    for (int64_t i = 0; i < from.n; i++)
        moving += map_owner(from, i) != map_owner(to, i);
    expect_direct(moving, from.p * (from.p - 1));
}

TEST(redistribute_directly, 0, "stretch: each element goes straight to its new owner")
{
    const int p = ranks_size();
    const int sizes[] = {9, 1, p - 1, 0, 211};
    MPI_Comm reversed = reversed_world();
    for (int i = 0; i < COUNT(sizes); i++)
        for (enum pattern from = BLOCK; from <= BLOCK_CYCLIC; from++)
            for (enum pattern to = BLOCK; to <= BLOCK_CYCLIC; to++)
                expect_redistributed((struct distribution){from, sizes[i], p, 2},
                                     (struct distribution){to, sizes[i], p, 5},
                                     from == BLOCK_CYCLIC ? reversed : MPI_COMM_WORLD);
    MPI_Comm_free(&reversed);
}
