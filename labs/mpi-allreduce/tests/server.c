/* Task 1: all-reduce through rank 0. */
#define LARGE_WORLD 67

#include "trial.h"

TASK(1);
CHECKER(mpi);

static void try_server(struct trial *trial, int n)
{
    const long others = trial->p - 1;
    const struct ranks_traffic *traffic =
        try_allreduce(trial, "allreduce_server", allreduce_server, n, 2 * others, others * n);
    const long sent = values_in(traffic->of[ranks_rank()].bytes_sent);
    const long received = values_in(traffic->of[ranks_rank()].bytes_received);
    if (trial->rank == 0)
        CHECK(received == others * n,
              "The server should receive %ld values, n from each other rank, but receives %ld.\n%s",
              others * n, received, traffic->picture);
    else
        CHECK(sent <= n && received <= n,
              "This rank is not the server, so it may send %d values and receive %d. "
              "It sends %ld and receives %ld.\n%s",
              n, n, sent, received, traffic->picture);
}

static void server_cases(struct trial *trial)
{
    if (is_large(trial)) {
        try_server(trial, AWKWARD_LENGTH);
        return;
    }
    try_server(trial, 1);
    try_server(trial, 0);
    try_server(trial, 7);
    try_server(trial, 1009);
    if (trial->is_world)
        try_server(trial, random_length(trial, 300));
    if (is_world_of(trial, 3))
        try_server(trial, LONG_VECTOR);
}

TEST(server_sums, 15, "rank 0 sums the vectors, and every rank gets the result")
{
    on_each_communicator(server_cases);
}
