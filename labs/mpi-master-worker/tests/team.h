/* What every test here shares: the ranks that call the student's function, and seeded values. */
#ifndef TEAM_H
#define TEAM_H

#include "check.h"
#include "checkers/mpi/ranks.h"
#include "generator.h"
#include "labkit_helpers.h"

#include <limits.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>

struct team {
    MPI_Comm comm; /* MPI_COMM_NULL on a rank that sits the trial out. */
    int size;
    int rank;         /* In comm. A rank that sits out has the number `size`. */
    const char *note; /* Ends a sentence that says what is being tried. */
};

/* Calls body with the world, if its size is among the numbers in `sizes`. In the world of four, it
 * also does so with a communicator that is smaller and in another order. */
static inline void on_teams(const char *sizes, void (*body)(const struct team *))
{
    const int size = ranks_size();
    ranks_forbid("collectives", "Build it from sends and receives.");
    ranks_forbid_world(false);
    ranks_limit_tags();
    for (char *rest; *sizes; sizes = rest) {
        const int wanted = (int)strtol(sizes, &rest, 10);
        if (wanted > RANKS_IN_TESTS)
            ranks_add_world(wanted);
        if (wanted == size)
            body(&(struct team){MPI_COMM_WORLD, size, ranks_rank(), ""});
    }
    if (size != 4)
        return;

    struct team part = {.size = size - 1,
                        .rank = size - 1 - ranks_rank(),
                        .note = ", where comm is the world reversed, without world rank 0 "
                                "(ranks below have their world numbers)"};
    MPI_Comm_split(MPI_COMM_WORLD, ranks_rank() == 0 ? MPI_UNDEFINED : 0, part.rank, &part.comm);
    ranks_forbid_world(true);
    body(&part);
    if (part.comm != MPI_COMM_NULL)
        MPI_Comm_free(&part.comm);
}

static inline bool takes_part(const struct team *team)
{
    return team->comm != MPI_COMM_NULL;
}

/* Each rank takes time, so such a team tries few cases. */
static inline bool is_large(const struct team *team)
{
    return team->size > RANKS_IN_TESTS;
}

/* A case that outgrows any array of a fixed size is tried just once, on two ranks. */
static inline bool has_large_case(const struct team *team)
{
    return team->size == 2 && ranks_is_first_order();
}

/* The values that an answer might take to mean something else, such as the end. */
static const long edge_values[] = {0, -1, LONG_MIN, LONG_MAX};

/* The farm's task. It turns each of those into another. */
static inline long result_for(long input)
{
    const bool is_edge = input == 0 || input == -1 || input == LONG_MIN || input == LONG_MAX;
    return is_edge ? ~input : 3 * input + 1;
}

/* The same on every rank. It may be negative, and is too large for an int. */
static inline long seeded_value(long index)
{
    return (long)(generator_mix(generator_mix(check_seed()) + (uint64_t)index) >> 24) - (1L << 39);
}

/* Numbers for the sizes of a case: the same on every rank, and new for each size of team. */
static inline struct generator size_numbers(const struct team *team)
{
    return (struct generator){generator_mix(check_seed() + ((uint64_t)team->size << 32))};
}

static inline int log2_up(int count)
{
    int bits = 0;
    while (1L << bits < count)
        bits++;
    return bits;
}

static inline void check_no_leak(void)
{
    CHECK(!ranks_leak(), "It never frees %s.", ranks_leak());
}

#endif
