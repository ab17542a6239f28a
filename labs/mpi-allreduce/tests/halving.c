/* Task 4: halving and doubling. */
#include "trial.h"

TASK(4);
CHECKER(mpi);

/* The limits of allreduce.h, for each p. A rank may send 2(q - 1) ceil(n/q) values, and n more if
 * p is not q. */
static const struct {
    int q;
    int rounds;
} limits[RANKS_IN_TESTS + 1] = {
    [1] = {1, 0}, [2] = {2, 2}, [3] = {2, 4}, [4] = {4, 4},
    [5] = {4, 6}, [6] = {4, 6}, [7] = {4, 6}, [8] = {8, 6},
};

static bool is_power_of_two(int p)
{
    return limits[p].q == p;
}

static void try_halving(struct trial *trial, int n)
{
    const int q = limits[trial->p].q;
    const long values = 2L * (q - 1) * divide_up(n, q) + (trial->p == q ? 0 : n);
    try_allreduce(trial, "allreduce_halving", allreduce_halving, n, limits[trial->p].rounds,
                  values);
}

static void even_cases(struct trial *trial)
{
    if (!is_power_of_two(trial->p))
        return;
    try_halving(trial, trial->p);
    try_halving(trial, 101 * trial->p);
    if (trial->is_world)
        try_halving(trial, random_length(trial, 100) * trial->p);
}

TEST(halving_even, 15, "halving sums within its limits on 1, 2, 4 or 8 ranks")
{
    on_each_communicator(even_cases);
}

static void try_awkward_lengths(struct trial *trial)
{
    const int lengths[] = {1, 0, 3, 6, 13, 1009};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        try_halving(trial, lengths[i]);
    if (trial->is_world)
        try_halving(trial, random_length(trial, 300));
}

static void uneven_cases(struct trial *trial)
{
    if (is_power_of_two(trial->p))
        try_awkward_lengths(trial);
    if (is_world_of(trial, 4))
        try_halving(trial, LONG_VECTOR);
}

TEST(halving_uneven, 10, "halving sums an n that does not halve evenly")
{
    on_each_communicator(uneven_cases);
}

static void other_cases(struct trial *trial)
{
    if (is_power_of_two(trial->p))
        return;
    try_halving(trial, 16);
    try_awkward_lengths(trial);
    if (is_world_of(trial, 3))
        try_halving(trial, LONG_VECTOR);
}

TEST(halving_any_ranks, 10, "halving takes at most two rounds more on 3, 5, 6 or 7 ranks")
{
    on_each_communicator(other_cases);
}
