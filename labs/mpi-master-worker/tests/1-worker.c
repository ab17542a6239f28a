/* Task 1: workers, under a master that follows a script. */
#include "farm.h"
#include "team.h"

#include <stdio.h>

TASK(1);
CHECKER(mpi);

static int solved;

static long solve(long input)
{
    solved++;
    return result_for(input);
}

static void send_and_check(const long *inputs, int count, int worker, MPI_Comm comm)
{
    long *results = poisoned_array(count, sizeof(long));
    MPI_Status status;
    int received;
    MPI_Send(inputs, count, MPI_LONG, worker, TAG_WORK, comm);
    MPI_Recv(results, count, MPI_LONG, worker, MPI_ANY_TAG, comm, &status);
    MPI_Get_count(&status, MPI_LONG, &received);
    CHECK(status.MPI_TAG == TAG_RESULT, "The answer should have TAG_RESULT, but has the tag %d.",
          status.MPI_TAG);
    CHECK(received == count, "A chunk of %d inputs needs %d results in one message, but gets %d.",
          count, count, received);
    for (int i = 0; i < count; i++)
        CHECK(results[i] == result_for(inputs[i]),
              "Result %d of a chunk of %d should be %ld, but is %ld.%s", i, count,
              result_for(inputs[i]), results[i],
              results[i] == inputs[i] ? "\nThat is still its input." : "");
    free(results);
}

static void follow_script(const struct team *team, const int *lengths, int chunks)
{
    for (int worker = 1; worker < team->size; worker++) {
        for (int chunk = 0; chunk < chunks; chunk++) {
            long *inputs = poisoned_array(lengths[chunk], sizeof(long));
            for (int i = 0; i < lengths[chunk]; i++)
                inputs[i] =
                    i == 0 ? edge_values[chunk % COUNT(edge_values)] : seeded_value(i + worker);
            send_and_check(inputs, lengths[chunk], worker, team->comm);
            free(inputs);
        }
        MPI_Send(NULL, 0, MPI_LONG, worker, TAG_STOP, team->comm);
    }
}

static void try_worker(const struct team *team, const char *words, const int *lengths, int chunks)
{
    check_trying("calling farm_worker, which the test's own master sends %s%s", words, team->note);
    solved = 0;
    ranks_begin();
    if (team->rank == 0)
        follow_script(team, lengths, chunks);
    else if (takes_part(team))
        farm_worker(solve, team->comm);
    ranks_end();

    int tasks = 0;
    for (int chunk = 0; chunk < chunks && team->rank > 0 && takes_part(team); chunk++)
        tasks += lengths[chunk];
    CHECK(solved == tasks, "It is sent %d tasks, but calls solve %d times.", tasks, solved);
    check_no_leak();
}

static void try_random_chunks(const struct team *team)
{
    struct generator numbers = size_numbers(team);
    const int first = generator_between(&numbers, 1, 300);
    const int second = generator_between(&numbers, 1, 300);
    char words[64];
    snprintf(words, sizeof words, "chunks of %d and %d tasks, then TAG_STOP", first, second);
    try_worker(team, words, (const int[]){first, second}, 2);
}

static void try_many_chunks(const struct team *team)
{
    int lengths[1031];
    for (int i = 0; i < COUNT(lengths); i++)
        lengths[i] = 1;
    try_worker(team, "1,031 chunks of one task, then TAG_STOP", lengths, COUNT(lengths));
}

static void worker_cases(const struct team *team)
{
    try_worker(team, "one task, then TAG_STOP", (const int[]){1}, 1);
    if (is_large(team))
        return;
    try_worker(team, "only TAG_STOP", NULL, 0);
    try_worker(team, "chunks of 3, 1, 7 and 2 tasks, then TAG_STOP", (const int[]){3, 1, 7, 2}, 4);
    try_random_chunks(team);
    if (has_large_case(team)) {
        try_worker(team, "chunks of 1, 100,003 and 1,100,009 tasks, then TAG_STOP",
                   (const int[]){1, 100003, 1100009}, 3);
        try_many_chunks(team);
    }
}

TEST(worker_serves, 15, "a worker answers chunks of any length until it is stopped")
{
    on_teams("2 3 33", worker_cases);
}
