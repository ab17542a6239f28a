/* Task 3: the ring's two phases, then the whole. */
#include "cuts.h"
#include "trial.h"

TASK(3);
CHECKER(mpi);

static void check_one_neighbour(const struct ranks_traffic *traffic)
{
    int neighbour = -1;
    for (int to = 0; to < ranks_size(); to++) {
        if (traffic->messages[ranks_rank()][to] == 0)
            continue;
        CHECK(neighbour < 0,
              "In a ring a rank sends to one neighbour, but rank %d sends to both %d and %d.\n%s",
              ranks_rank(), neighbour, to, traffic->picture);
        neighbour = to;
    }
}

static bool holds_sums_of(const struct trial *trial, int chunk)
{
    const int end = chunk_start(trial->n, trial->p, chunk + 1);
    for (int i = chunk_start(trial->n, trial->p, chunk); i < end; i++)
        if (trial->values[i] != sum_of_all(trial, i))
            return false;
    return true;
}

static void check_own_chunk(const struct trial *trial)
{
    const int n = trial->n;
    const int p = trial->p;
    if (holds_sums_of(trial, trial->rank))
        return;
    for (int chunk = 0; chunk < p; chunk++)
        CHECK(chunk_length(n, p, chunk) == 0 || !holds_sums_of(trial, chunk),
              "Rank %d of comm should hold the sums of chunk %d, but holds those of chunk %d.\n"
              "Which chunk must a rank send first, so that the last to reach it is its own?",
              trial->rank, trial->rank, chunk);
    check_sums(trial, chunk_start(n, p, trial->rank), chunk_start(n, p, trial->rank + 1));
}

static void try_reduce_scatter(struct trial *trial, int n)
{
    const int p = trial->p;
    check_cut(n, p);
    trial_open(trial, "ring_reduce_scatter", n);
    trial_call(trial, ring_reduce_scatter);
    if (takes_part(trial))
        check_own_chunk(trial);
    check_one_neighbour(check_cost(p - 1, (p - 1) * divide_up(n, p)));
    trial_close(trial);
}

static void reduce_scatter_cases(struct trial *trial)
{
    if (is_large(trial)) {
        try_reduce_scatter(trial, AWKWARD_LENGTH);
        return;
    }
    try_reduce_scatter(trial, trial->p);
    try_reduce_scatter(trial, 3 * trial->p);
    try_reduce_scatter(trial, 29);
    try_reduce_scatter(trial, trial->p / 2);
    if (trial->is_world)
        try_reduce_scatter(trial, random_length(trial, 300));
    if (is_world_of(trial, 3))
        try_reduce_scatter(trial, LONG_VECTOR);
}

TEST(ring_scatters, 15, "the reduce-scatter leaves the sums of chunk r on rank r")
{
    on_each_communicator(reduce_scatter_cases);
}

static void try_allgather(struct trial *trial, int n)
{
    const int p = trial->p;
    check_cut(n, p);
    trial_open(trial, "ring_allgather", n);
    for (int owner = 0; owner < p; owner++)
        for (int i = chunk_start(n, p, owner), end = chunk_start(n, p, owner + 1); i < end; i++)
            trial->values[i] = owner == trial->rank ? input_of(owner, i) : NAN;

    ranks_begin();
    if (takes_part(trial))
        ring_allgather(trial->values, n, trial->comm);
    ranks_end();

    for (int owner = 0; owner < p && takes_part(trial); owner++)
        for (int i = chunk_start(n, p, owner), end = chunk_start(n, p, owner + 1); i < end; i++)
            check_value(trial, i, input_of(owner, i));
    check_one_neighbour(check_cost(p - 1, (p - 1) * divide_up(n, p)));
    trial_close(trial);
}

static void allgather_cases(struct trial *trial)
{
    if (is_large(trial)) {
        try_allgather(trial, AWKWARD_LENGTH);
        return;
    }
    try_allgather(trial, trial->p);
    try_allgather(trial, 3 * trial->p);
    try_allgather(trial, 29);
    try_allgather(trial, trial->p / 2);
    if (trial->is_world)
        try_allgather(trial, random_length(trial, 300));
    if (is_world_of(trial, 3))
        try_allgather(trial, LONG_VECTOR);
}

TEST(ring_gathers, 10, "the all-gather gives every rank every chunk")
{
    on_each_communicator(allgather_cases);
}

static void try_ring(struct trial *trial, int n)
{
    const long rounds = 2L * (trial->p - 1);
    check_one_neighbour(try_allreduce(trial, "allreduce_ring", allreduce_ring, n, rounds,
                                      rounds * divide_up(n, trial->p)));
}

static void even_cases(struct trial *trial)
{
    try_ring(trial, trial->p);
    if (is_large(trial))
        return;
    try_ring(trial, 101 * trial->p);
    if (trial->is_world)
        try_ring(trial, random_length(trial, 100) * trial->p);
}

TEST(ring_even, 10, "the ring sums within its limits when p divides n")
{
    on_each_communicator(even_cases);
}

static void uneven_cases(struct trial *trial)
{
    if (is_large(trial)) {
        try_ring(trial, AWKWARD_LENGTH);
        return;
    }
    try_ring(trial, 0);
    try_ring(trial, 1);
    try_ring(trial, trial->p - 1);
    try_ring(trial, trial->p + 1);
    try_ring(trial, 1009);
    if (trial->is_world)
        try_ring(trial, random_length(trial, 300));
    if (is_world_of(trial, 3))
        try_ring(trial, LONG_VECTOR);
}

TEST(ring_uneven, 5, "the ring sums any n, even one below p")
{
    on_each_communicator(uneven_cases);
}
