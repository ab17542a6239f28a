/* Task 5, a stretch: the double binary tree. */
#include "trial.h"

TASK(5);
CHECKER(mpi);

static void try_trees(struct trial *trial, int n)
{
    const long rounds = 4 * (long)ceil(log2(trial->p));
    trial_open(trial, "allreduce_trees", n);
    trial_call(trial, allreduce_trees);
    check_sums(trial, 0, n);
    trial_close(trial);

    /* The sums must be right in any order of arrival, but the rounds only in the natural one. */
    trial_open(trial, "allreduce_trees", n);
    ranks_begin_by_rounds();
    if (takes_part(trial))
        allreduce_trees(trial->values, trial->scratch, n, trial->comm);
    ranks_end();
    check_sums(trial, 0, n);
    const struct ranks_traffic *traffic = check_cost(rounds, 4 * divide_up(n, 2));
    trial_close(trial);
    CHECK(traffic->most.messages_sent <= 4,
          "The result is right, but one rank sends %ld messages, and the limit is 4.\n%s",
          traffic->most.messages_sent, traffic->picture);
}

static void tree_cases(struct trial *trial)
{
    if (is_large(trial)) {
        try_trees(trial, AWKWARD_LENGTH);
        return;
    }
    try_trees(trial, 16);
    try_trees(trial, 0);
    try_trees(trial, 1);
    try_trees(trial, 1009);
    if (is_world_of(trial, 4))
        try_trees(trial, LONG_VECTOR);
}

TEST(two_trees, 0, "two trees sum with at most four half-vectors from a rank")
{
    on_each_communicator(tree_cases);
}
