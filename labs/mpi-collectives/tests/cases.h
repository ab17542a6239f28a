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

/* Each rank takes time. So only a test file whose task may keep an array with a place for each rank
 * defines a larger one, before it includes this file. */
#ifndef LARGE_WORLD
#define LARGE_WORLD 33
#endif

enum {
    MAX_INPUTS = 4
};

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
    ranks_add_world(LARGE_WORLD);
    ranks_limit_tags();
    ranks_forbid_world(false);
    cases(&team);
    if (team.size == 1 || team.size == LARGE_WORLD)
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
    return team->comm == MPI_COMM_WORLD && team->size < LARGE_WORLD;
}

/* A case that outgrows any array of a fixed size is tried just once, on two ranks. */
static inline bool has_large_case(const struct team *team)
{
    return team->comm == MPI_COMM_WORLD && team->size == 2 && ranks_is_first_order();
}

/* A large world tries only the first of a list of cases, and only three roots. */
static inline int cases_for(const struct team *team, int count)
{
    return team->size == LARGE_WORLD ? 1 : count;
}

static inline int next_root(const struct team *team, int root)
{
    return root + (team->size == LARGE_WORLD ? 16 : 1);
}

/* Entry (i, j) of an input. It is a multiple of 1/4, so sums are exact in any order. A float cannot
 * hold those of row -1 if the input is even, nor those of the other rows if it is odd. */
static inline double entry(int input, int i, int j)
{
    struct generator numbers = numbers_for(input, i, j);
    const uint32_t values = (i < 0) == (input % 2 == 0) ? 1 << 27 : 1 << 9;
    return generator_below(&numbers, values) / 4.0 - values / 8.0;
}

/* Copies of the arrays that a function may only read. */
static struct {
    struct input {
        const char *name;
        const void *array;
        void *copy;
        size_t bytes;
    } list[MAX_INPUTS];
    int count;
} inputs;

/* Comes before the call. check_budget then checks that the array is unchanged. */
static inline void keep_input(const char *name, const void *array, int count, size_t size)
{
    const size_t bytes = array ? count * size : 0;
    if (bytes > 0)
        inputs.list[inputs.count++] =
            (struct input){name, array, memcpy(allocate(count, size), array, bytes), bytes};
}

/* The same for an array with an int for each rank. Pass on the copy that it returns: that has no
 * spare room, so a read past its end is reported. */
static inline const int *keep_numbers(const char *name, const int *numbers, const struct team *team)
{
    keep_input(name, numbers, team->size, sizeof *numbers);
    return inputs.list[inputs.count - 1].copy;
}

static inline void check_inputs(void)
{
    for (; inputs.count > 0; inputs.count--) {
        const struct input *input = &inputs.list[inputs.count - 1];
        CHECK(memcmp(input->array, input->copy, input->bytes) == 0,
              "The result is right, but it changes %s, which it may only read.", input->name);
        free(input->copy);
    }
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
    LIST_SIZE = LARGE_WORLD * 8
};

/* Some items, cut into pieces at random. */
struct pieces {
    int total;
    int counts[LARGE_WORLD];
    int starts[LARGE_WORLD];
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
    ranks_forbid("messages nonblocking_collectives",
                 "Use a blocking collective. Sends and receives come back in task 5.");
}

static inline void allow_no_adding_by_hand(void)
{
    ranks_forbid("messages nonblocking_collectives MPI_Gather MPI_Gatherv MPI_Allgather "
                 "MPI_Allgatherv MPI_Alltoall MPI_Alltoallv",
                 "Use a blocking reduction, which adds up the ranks' values on their way.");
}

/* Every rank calls it, after checking its result. `needed` says what the bytes are for. */
static inline void check_budget(int calls, long bytes, const char *needed)
{
    const struct rank_traffic *own = &ranks_traffic()->of[ranks_rank()];
    check_inputs();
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
