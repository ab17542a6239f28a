/* What the tests share: communicators, inputs, and the check of a budget. */
#ifndef CASES_H
#define CASES_H

#include "check.h"
#include "checkers/mpi/ranks.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "local.h"

#include <math.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>

struct team {
    MPI_Comm comm;
    int rank;
    int size;
    const char *note; /* For the end of check_trying's sentence. */
};

/* Runs the cases on MPI_COMM_WORLD, and then on the same ranks numbered backwards. */
static inline void in_both_orders(void (*cases)(const struct team *))
{
    struct team team = {MPI_COMM_WORLD, ranks_rank(), ranks_size(), ""};
    ranks_forbid_world(false);
    cases(&team);
    if (team.size == 1)
        return;
    team.rank = team.size - 1 - team.rank;
    char note[160];
    snprintf(note, sizeof note,
             ", where comm numbers the ranks backwards (below, a plain \"rank N\" counts in "
             "MPI_COMM_WORLD, whose rank 0 is rank %d of comm)",
             team.size - 1);
    team.note = note;
    MPI_Comm_split(MPI_COMM_WORLD, 0, team.rank, &team.comm);
    ranks_forbid_world(true);
    cases(&team);
    MPI_Comm_free(&team.comm);
}

/* Numbers of their own for each input of each case, the same on every rank. */
static inline struct generator numbers_for(int input, int i, int j)
{
    const uint64_t start = generator_mix(check_seed() + (uint64_t)input);
    return (struct generator){generator_mix(start + ((uint64_t)i << 32) + (uint64_t)j)};
}

/* A seeded size from 1 to `most`, which differs with `most` and from world to world. */
static inline int random_size(int most)
{
    struct generator numbers = numbers_for(-1, most, ranks_size());
    return 1 + (int)generator_below(&numbers, (uint32_t)most);
}

/* Each case takes time, so one of seeded size is not tried again with the ranks reversed. */
static inline bool has_random_case(const struct team *team)
{
    return team->comm == MPI_COMM_WORLD;
}

/* Entry (i, j) of an input. It is a multiple of 1/4, so sums are exact in any order. */
static inline double entry(int input, int i, int j)
{
    struct generator numbers = numbers_for(input, i, j);
    return generator_below(&numbers, 40000) / 4.0 - 5000;
}

/* The part of an input that has its top left corner at (top, left). */
static inline double *part_of(int input, int top, int height, int left, int width)
{
    double *values = allocate(height * width, sizeof *values);
    for (int i = 0; i < height; i++)
        for (int j = 0; j < width; j++)
            values[i * width + j] = entry(input, top + i, left + j);
    return values;
}

enum {
    LIST_SIZE = RANKS_IN_TESTS * 16
};

/* Some items, cut into pieces at random. */
struct pieces {
    int total;
    int counts[RANKS_IN_TESTS];
    int starts[RANKS_IN_TESTS];
    char words[LIST_SIZE]; /* The counts, as "{3, 0, 2}". */
};

static inline void write_list(char words[LIST_SIZE], const int *values, int number)
{
    for (int i = 0, used = 0; i < number; i++)
        used += snprintf(words + used, LIST_SIZE - (size_t)used, "%s%d%s", i ? ", " : "{",
                         values[i], i == number - 1 ? "}" : "");
}

static inline struct pieces cut(int total, int number)
{
    struct pieces pieces = {.total = total};
    struct generator numbers = numbers_for(0, total, number);
    for (int i = 0; i < total; i++)
        pieces.counts[generator_below(&numbers, (uint32_t)number)]++;
    for (int i = 0, start = 0; i < number; i++) {
        pieces.starts[i] = start;
        start += pieces.counts[i];
    }
    write_list(pieces.words, pieces.counts, number);
    return pieces;
}

/* Checks height values of y = A x from row top on. A is the input `matrix`, and x is its row -1. */
static inline void check_product(const double *y, int matrix, int top, int height, int columns)
{
    for (int i = 0; i < height; i++) {
        double expected = 0;
        for (int j = 0; j < columns; j++)
            expected += entry(matrix, top + i, j) * entry(matrix, -1, j);
        CHECK(y[i] == expected, "y[%d], from row %d of A, should be %.4f, but is %.4f.%s", i,
              top + i, expected, y[i],
              isnan(y[i]) ? "\nIt was never written, or comes from a value that was not." : "");
    }
}

static inline void allow_only_collectives(void)
{
    ranks_forbid("messages", "Use a collective. Sends and receives come back in task 5.");
}

static inline void allow_no_adding_by_hand(void)
{
    ranks_forbid("messages MPI_Gather MPI_Gatherv MPI_Allgather MPI_Allgatherv MPI_Alltoall "
                 "MPI_Alltoallv",
                 "Use a reduction, which adds up the ranks' values on their way.");
}

/* Every rank calls it, after checking its result. `needed` says what the bytes are for. */
static inline void check_budget(int calls, long bytes, const char *needed)
{
    const struct rank_traffic *own = &ranks_traffic()->of[ranks_rank()];
    CHECK(own->collective_bytes_received <= bytes,
          "The result is right, but too much data moves. This rank receives %ld bytes.\n"
          "Its budget is %ld: %s.",
          own->collective_bytes_received, bytes, needed);
    const char *advice = calls == 1 ? "Look for one that does the whole job."
                                    : "The data moves in steps: look for one call for each.";
    if (ranks_calls("MPI_Barrier") > 0)
        advice =
            "MPI_Barrier counts as one. Take it out: a collective waits for the data it needs.";
    CHECK(own->collectives <= calls,
          "The result is right, but it takes %ld collective calls, and the budget is %d.\n%s",
          own->collectives, calls, advice);
    CHECK(!ranks_leak(), "The result is right, but %s is never freed.", ranks_leak());
}

#endif
