/* One call of a student's function: its communicator, its inputs, and checks on what comes of it.
 */
#ifndef TRIAL_H
#define TRIAL_H

#include "allreduce.h"
#include "check.h"
#include "checkers/mpi/ranks.h"
#include "generator.h"
#include "labkit_helpers.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Each rank takes time. So only a test file whose task may keep an array with a place for each rank
 * defines a larger one, before it includes this file. */
#ifndef LARGE_WORLD
#define LARGE_WORLD 33
#endif

enum {
    LONG_VECTOR = 400009, /* Even a chunk of it outgrows a buffer whose size was guessed. */
    AWKWARD_LENGTH = 101  /* The only n that is tried in the large world. */
};

struct trial {
    MPI_Comm comm; /* MPI_COMM_NULL on a rank that sits the trial out. */
    bool is_world;
    int p;
    int rank;
    int n;
    float *values;
    float *scratch;
};

/* What check_seed gives. Asking for it at each input would be slow. */
static uint64_t input_seed;

/* Calls body with the world reversed, without its first few ranks. */
static inline void on_fewer_ranks(void (*body)(struct trial *), int left_out)
{
    struct trial part = {.p = ranks_size() - left_out, .rank = ranks_size() - 1 - ranks_rank()};
    MPI_Comm_split(MPI_COMM_WORLD, ranks_rank() < left_out ? MPI_UNDEFINED : 0, part.rank,
                   &part.comm);
    body(&part);
    if (part.comm != MPI_COMM_NULL)
        MPI_Comm_free(&part.comm);
}

/* Calls body with the world, then with a communicator that is smaller and in another order. */
static inline void on_each_communicator(void (*body)(struct trial *))
{
    const int size = ranks_size();
    ranks_add_world(LARGE_WORLD);
    ranks_limit_tags();
    input_seed = generator_mix(check_seed());
    body(
        &(struct trial){.comm = MPI_COMM_WORLD, .is_world = true, .p = size, .rank = ranks_rank()});
    if (size > 1 && size < LARGE_WORLD)
        on_fewer_ranks(body, 1);
}

static inline bool is_large(const struct trial *trial)
{
    return trial->p > RANKS_IN_TESTS;
}

static inline bool takes_part(const struct trial *trial)
{
    return trial->comm != MPI_COMM_NULL;
}

/* A long vector takes time, so a test tries it in a world of one size only. */
static inline bool is_world_of(const struct trial *trial, int p)
{
    return trial->is_world && trial->p == p && ranks_is_first_order();
}

/* A seeded length from 2 to `most`. It is the same on every rank, and differs with p. */
static inline int random_length(const struct trial *trial, int most)
{
    struct generator numbers = {generator_mix(check_seed()) - (uint64_t)trial->p};
    return 2 + (int)generator_below(&numbers, (uint32_t)most - 1);
}

/* Small multiples of 1/4, so that floats add them exactly, in any order. */
static inline float input_of(int rank, int i)
{
    return (float)(generator_mix(input_seed + (uint64_t)i * LARGE_WORLD + rank) >> 45) / 4 -
           (1 << 16);
}

/* The sum of input i over a set of ranks, which has a bit for each. */
static inline float sum_over(unsigned ranks, int i)
{
    float sum = 0;
    for (int rank = 0; ranks >> rank != 0; rank++)
        if (ranks >> rank & 1)
            sum += input_of(rank, i);
    return sum;
}

static inline float sum_of_all(const struct trial *trial, int i)
{
    float sum = 0;
    for (int rank = 0; rank < trial->p; rank++)
        sum += input_of(rank, i);
    return sum;
}

/* Makes the inputs. Every rank then calls ranks_begin, the function if it takes part, and
 * ranks_end. */
static inline void trial_open(struct trial *trial, const char *name, int n)
{
    check_trying("calling %s with n = %d and p = %d%s", name, n, trial->p,
                 trial->is_world ? ""
                                 : ", where comm is the world reversed, without its lowest ranks "
                                   "(ranks below have their world numbers)");
    trial->n = n;
    const size_t bytes = n > 0 ? n * sizeof(float) : 1;
    trial->values = malloc(bytes);
    trial->scratch = malloc(bytes);
    CHECK(trial->values && trial->scratch, "There is no memory for the test.");
    for (int i = 0; i < n; i++) {
        trial->values[i] = input_of(trial->rank, i);
        trial->scratch[i] = NAN;
    }
    ranks_forbid("collectives", "Build it from sends and receives.");
    ranks_forbid_world(trial->comm != MPI_COMM_WORLD);
}

static inline void trial_close(struct trial *trial)
{
    free(trial->values);
    free(trial->scratch);
}

static inline void trial_call(struct trial *trial, allreduce_function *function)
{
    ranks_begin();
    if (takes_part(trial))
        function(trial->values, trial->scratch, trial->n, trial->comm);
    ranks_end();
}

/* What can be told about a wrong value at index i. */
static inline const char *diagnose(const struct trial *trial, int i)
{
    static char text[100];
    const float got = trial->values[i];
    if (isnan(got))
        return "That is the garbage from a place where no message has arrived.";
    if (got == input_of(trial->rank, i))
        return "That is still this rank's own input.";
    for (unsigned ranks = 1; !is_large(trial) && ranks < 1U << trial->p; ranks++) {
        if (got != sum_over(ranks, i))
            continue;
        int length =
            snprintf(text, sizeof text, "It holds only the inputs of these ranks of comm:");
        for (int rank = 0; rank < trial->p; rank++)
            if (ranks >> rank & 1)
                length += snprintf(text + length, sizeof text - length, " %d", rank);
        return text;
    }
    return "Was an input added twice, or at the wrong index?";
}

static inline void check_value(const struct trial *trial, int i, float expected)
{
    CHECK(trial->values[i] == expected, "values[%d] should be %.2f, but is %.2f.\n%s", i, expected,
          trial->values[i], diagnose(trial, i));
}

static inline void check_sums(const struct trial *trial, int start, int end)
{
    for (int i = start; i < end && takes_part(trial); i++)
        check_value(trial, i, sum_of_all(trial, i));
}

static inline long values_in(long bytes)
{
    return divide_up(bytes, sizeof(float));
}

/* Checks the rounds, the values that any one rank sends, and that nothing is left allocated. */
static inline const struct ranks_traffic *check_cost(long rounds, long values)
{
    const struct ranks_traffic *traffic = ranks_traffic();
    CHECK(traffic->rounds <= rounds,
          "The result is right, but it takes %ld rounds, and the limit is %ld.\n%s",
          traffic->rounds, rounds, traffic->picture);
    CHECK(values_in(traffic->most.bytes_sent) <= values,
          "The result is right, but one rank sends %ld values, and the limit is %ld.\n%s",
          values_in(traffic->most.bytes_sent), values, traffic->picture);
    CHECK(!ranks_leak(), "It never frees %s.", ranks_leak());
    return traffic;
}

/* One whole trial of an all-reduce: the sums first, and then the cost. */
static inline const struct ranks_traffic *try_allreduce(struct trial *trial, const char *name,
                                                        allreduce_function *function, int n,
                                                        long rounds, long values)
{
    trial_open(trial, name, n);
    trial_call(trial, function);
    check_sums(trial, 0, n);
    const struct ranks_traffic *traffic = check_cost(rounds, values);
    trial_close(trial);
    return traffic;
}

#endif
