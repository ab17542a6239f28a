/* Task 3: the ring's two phases, then the whole. */
#include "cuts.h"
#include "trial.h"

#include <string.h>

TASK(3);
CHECKER(mpi);

/* The picture has an arrow "from>to" for each message of the first rounds. */
static void check_one_neighbour(const struct ranks_traffic *traffic)
{
    int neighbour = -1;
    const char *arrow = strchr(traffic->picture, '>');
    CHECK(arrow || traffic->total.messages_sent == 0, "The test cannot read the picture.");
    for (; arrow; arrow = strchr(arrow + 1, '>')) {
        if (arrow[-1] - '0' != ranks_rank())
            continue;
        const int to = arrow[1] - '0';
        CHECK(neighbour < 0 || to == neighbour,
              "In a ring a rank sends to one neighbour, but rank %d sends to both %d and %d.\n%s",
              ranks_rank(), neighbour, to, traffic->picture);
        neighbour = to;
    }
}

static void try_reduce_scatter(struct trial *trial, int n)
{
    const int p = trial->p;
    check_cut(n, p);
    trial_open(trial, "ring_reduce_scatter", n);
    trial_call(trial, ring_reduce_scatter);
    if (takes_part(trial))
        check_sums(trial, chunk_start(n, p, trial->rank), chunk_start(n, p, trial->rank + 1));
    check_one_neighbour(check_cost(p - 1, (p - 1) * divide_up(n, p)));
    trial_close(trial);
}

static void reduce_scatter_cases(struct trial *trial)
{
    try_reduce_scatter(trial, trial->p);
    try_reduce_scatter(trial, 3 * trial->p);
    try_reduce_scatter(trial, 29);
    try_reduce_scatter(trial, trial->p / 2);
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
        for (int i = chunk_start(n, p, owner); i < chunk_start(n, p, owner + 1); i++)
            trial->values[i] = owner == trial->rank ? input_of(owner, i) : NAN;

    ranks_begin();
    if (takes_part(trial))
        ring_allgather(trial->values, n, trial->comm);
    ranks_end();

    for (int owner = 0; owner < p && takes_part(trial); owner++)
        for (int i = chunk_start(n, p, owner); i < chunk_start(n, p, owner + 1); i++)
            check_value(trial, i, input_of(owner, i));
    check_one_neighbour(check_cost(p - 1, (p - 1) * divide_up(n, p)));
    trial_close(trial);
}

static void allgather_cases(struct trial *trial)
{
    try_allgather(trial, trial->p);
    try_allgather(trial, 3 * trial->p);
    try_allgather(trial, 29);
    try_allgather(trial, trial->p / 2);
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
    try_ring(trial, 101 * trial->p);
}

TEST(ring_even, 10, "when p divides n: 2(p-1) rounds, and 2n(p-1)/p values from a rank")
{
    on_each_communicator(even_cases);
}

static void uneven_cases(struct trial *trial)
{
    try_ring(trial, 0);
    try_ring(trial, 1);
    try_ring(trial, trial->p - 1);
    try_ring(trial, trial->p + 1);
    try_ring(trial, 1009);
}

TEST(ring_uneven, 5, "the ring sums any n, even one below p")
{
    on_each_communicator(uneven_cases);
}
