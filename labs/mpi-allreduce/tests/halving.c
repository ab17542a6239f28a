/* Task 4: halving and doubling. */
#include "trial.h"

TASK(4);
CHECKER(mpi);

static bool is_power_of_two(int p)
{
    return (p & (p - 1)) == 0;
}

/* With the limits of allreduce.h. */
static void try_halving(struct trial *trial, int n)
{
    const int levels = (int)floor(log2(trial->p));
    const int q = 1 << levels;
    const long values = 2L * (q - 1) * divide_up(n, q) + (trial->p == q ? 0 : n);
    try_allreduce(trial, "allreduce_halving", allreduce_halving, n,
                  2 * levels + (trial->p == q ? 0 : 2), values);
}

/* In the large world it tries 32 ranks too, and 23, of which many are left over. */
static void on_more_communicators(void (*body)(struct trial *))
{
    on_each_communicator(body);
    if (ranks_size() == LARGE_WORLD) {
        on_fewer_ranks(body, LARGE_WORLD - 32);
        on_fewer_ranks(body, LARGE_WORLD - 23);
    }
}

static void even_cases(struct trial *trial)
{
    if (!is_power_of_two(trial->p))
        return;
    try_halving(trial, trial->p);
    if (is_large(trial))
        return;
    try_halving(trial, 101 * trial->p);
    if (trial->is_world)
        try_halving(trial, random_length(trial, 100) * trial->p);
}

TEST(halving_even, 15, "halving sums within its limits when p is a power of two")
{
    on_more_communicators(even_cases);
}

static void try_awkward_lengths(struct trial *trial)
{
    if (is_large(trial)) {
        try_halving(trial, AWKWARD_LENGTH);
        return;
    }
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
    on_more_communicators(uneven_cases);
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

TEST(halving_any_ranks, 10, "halving takes at most two rounds more for any other p")
{
    on_more_communicators(other_cases);
}
