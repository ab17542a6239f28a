/* Task 5, a stretch. */
#include "redistribute.h"

#include "arrays.h"

TASK(5);
CHECKER(mpi);

/* Nothing comes between the calls. The cost is counted only if there is one. */
static void expect_redistributed(struct distribution from, struct distribution to, MPI_Comm comm,
                                 int calls)
{
    const int rank = rank_in(comm);
    need_maps(from);
    need_maps(to);
    check_trying("moving %s to %s%s,\n      %s", line_words(from).text, line_words(to).text,
                 calls_words(calls), comm_words(comm, from.p));
    struct array old_parts[MAX_CALLS];
    struct array new_parts[MAX_CALLS];
    for (int call = 0; call < calls; call++) {
        old_parts[call] =
            poisoned_part(call ? "The second call's old_part" : "old_part", from, rank);
        new_parts[call] = poisoned_part(call ? "The second call's new_part" : "new_part", to, rank);
        fill(old_parts[call], call);
    }

    begin_case(comm);
    for (int call = 0; call < calls && comm != MPI_COMM_NULL; call++)
        redistribute(from, old_parts[call].values, to, new_parts[call].values, comm);
    ranks_end();

    int64_t moving = 0;
    for (int64_t i = 0; i < old_parts[0].count; i++)
        moving += map_owner(to, old_parts[0].globals[i]) != rank;
    for (int call = 0; call < calls; call++) {
        expect_filled_and_free(old_parts[call], call);
        expect_filled_and_free(new_parts[call], call);
    }
    if (calls > 1) {
        ranks_traffic(); /* No rank starts the next case while another may yet fail this one. */
        return;
    }
    MPI_Allreduce(MPI_IN_PLACE, &moving, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
    expect_direct(moving, from.p * (from.p - 1));
}

static void expect_block_to_cyclic(int n, int p, MPI_Comm comm, int calls)
{
    expect_redistributed((struct distribution){BLOCK, n, p, 0},
                         (struct distribution){CYCLIC, n, p, 0}, comm, calls);
}

TEST(redistribute_directly, 0, "each element goes straight to its new owner")
{
    const int p = ranks_size();
    ranks_add_world(LARGE_WORLD);
    if (p == LARGE_WORLD) {
        expect_block_to_cyclic(211, p, MPI_COMM_WORLD, 1);
        return;
    }
    const int sizes[] = {9, 1, p - 1, 0, 211};
    MPI_Comm reversed = reversed_world();
    for (int i = 0; i < COUNT(sizes); i++)
        for (enum pattern from = BLOCK; from <= BLOCK_CYCLIC; from++)
            for (enum pattern to = BLOCK; to <= BLOCK_CYCLIC; to++)
                expect_redistributed((struct distribution){from, sizes[i], p, 2},
                                     (struct distribution){to, sizes[i], p, 5},
                                     from == BLOCK_CYCLIC ? reversed : MPI_COMM_WORLD, 1);
    MPI_Comm_free(&reversed);
    if (p > 2) {
        MPI_Comm smaller = smaller_world();
        expect_block_to_cyclic(31, p - 1, smaller, 1);
        if (smaller != MPI_COMM_NULL)
            MPI_Comm_free(&smaller);
    }
    expect_block_to_cyclic(211, p, MPI_COMM_WORLD, 2);
    if (p == 2 && ranks_is_first_order())
        expect_block_to_cyclic(HUGE_ARRAY, p, MPI_COMM_WORLD, 1);
    if (p == 2) {
        const struct distribution widest = {BLOCK_CYCLIC, 9, p, INT64_C(1) << 40};
        expect_redistributed(widest, (struct distribution){CYCLIC, 9, p, 0}, MPI_COMM_WORLD, 1);
        expect_redistributed((struct distribution){BLOCK, 9, p, 0}, widest, MPI_COMM_WORLD, 1);
    }
    if (p == 3)
        expect_block_to_cyclic(LONG_ARRAY, p, MPI_COMM_WORLD, 1);
}

TEST(redistribute_failed_calls, 0, "redistribute calls MPI_Abort if memory runs out")
{
    if (ranks_size() != 2)
        return;
    ranks_fail_calls();
    expect_block_to_cyclic(9, 2, MPI_COMM_WORLD, 1);
}
