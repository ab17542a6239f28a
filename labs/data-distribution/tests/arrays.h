/* Arrays for the tests that move data. The student's maps say what belongs in a part, so each test
 * checks them first. */
#ifndef ARRAYS_H
#define ARRAYS_H

#include "checkers/mpi/ranks.h"
#include "generator.h"
#include "lines.h"

#include <mpi.h>
#include <stdlib.h>

#define POISON (-1.0)

enum {
    MAX_CALLS = 2,
    LARGE_WORLD = 67,
    LONG_ARRAY = 5003,
    HUGE_ARRAY = 1100009 /* More doubles than the usual stack of 8 MiB holds. */
};

/* The element's index, plus a seeded fraction that a float would lose. Each call has its own. */
static inline double value_of(int64_t global, int call)
{
    const uint64_t bits = generator_mix(check_seed() + (uint64_t)(global * MAX_CALLS + call));
    return (double)global + (double)(bits >> 24) / 0x1p41;
}

/* An array that a rank holds: its part of `line`. The whole array is the part of a single rank. */
struct array {
    const char *name;
    int64_t count;
    int64_t *globals;
    double *values; /* NULL if count is 0. */
};

static inline struct array poisoned_elements(const char *name, int64_t count)
{
    struct array array = {.name = name, .count = count};
    if (count > 0) {
        array.globals = malloc((size_t)count * sizeof *array.globals);
        array.values = malloc((size_t)count * sizeof *array.values);
        CHECK(array.globals && array.values, "The test has run out of memory.");
    }
    for (int64_t i = 0; i < count; i++) {
        array.globals[i] = i;
        array.values[i] = POISON;
    }
    return array;
}

/* A rank of MPI_UNDEFINED has an empty part. */
static inline struct array poisoned_part(const char *name, struct distribution line, int rank)
{
    const struct array array =
        poisoned_elements(name, rank == MPI_UNDEFINED ? 0 : map_count(line, rank));
    for (int64_t i = 0; i < array.count; i++)
        array.globals[i] = map_global(line, rank, i);
    return array;
}

static inline void fill(struct array array, int call)
{
    for (int64_t i = 0; i < array.count; i++)
        array.values[i] = value_of(array.globals[i], call);
}

static inline void expect_filled_and_free(struct array array, int call)
{
    for (int64_t i = 0; i < array.count; i++) {
        const double got = array.values[i];
        CHECK(got != POISON, "%s[%ld] was never written. It should hold element %ld.", array.name,
              i, array.globals[i]);
        CHECK(got == value_of(array.globals[i], call),
              "%s[%ld] should hold element %ld, which is %.14g, but holds %.14g.\n"
              "In this test, the digits before the point are an element's index,\n"
              "and those after it differ from one call to the next.",
              array.name, i, array.globals[i], value_of(array.globals[i], call), got);
    }
    free(array.globals);
    free(array.values);
}

/* The caller frees it. */
static inline MPI_Comm reversed_world(void)
{
    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, 0, -ranks_rank(), &comm);
    return comm;
}

/* The world without its last rank, which gets MPI_COMM_NULL. The others free it. */
static inline MPI_Comm smaller_world(void)
{
    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, ranks_rank() == ranks_size() - 1 ? MPI_UNDEFINED : 0, 0, &comm);
    return comm;
}

/* MPI_UNDEFINED on a rank that is left out. */
static inline int rank_in(MPI_Comm comm)
{
    int rank = MPI_UNDEFINED;
    if (comm != MPI_COMM_NULL)
        MPI_Comm_rank(comm, &rank);
    return rank;
}

/* comm has p ranks. The checker goes on with " on 3 ranks", which is the world's size. */
static inline const char *comm_words(MPI_Comm comm, int p)
{
    if (comm == MPI_COMM_WORLD)
        return "in MPI_COMM_WORLD, in a run";
    if (p < ranks_size())
        return "in a communicator that leaves out the world's last rank, in a run";
    return "in a communicator that numbers the ranks backwards, in a run";
}

static inline const char *calls_words(int calls)
{
    return calls > 1 ? " twice in a row" : "";
}

/* To check the maps at every element of a huge array would take longer than the test itself. */
static inline void need_maps(struct distribution line)
{
    line.n = line.n == HUGE_ARRAY ? LONG_ARRAY : line.n;
    need_line(line);
}

static inline void begin_case(MPI_Comm comm)
{
    ranks_limit_tags();
    ranks_forbid("nonblocking_collectives", "Use a blocking collective, or sends and receives.");
    ranks_forbid_world(comm != MPI_COMM_WORLD);
    ranks_begin();
}

/* `moving` elements have to change rank, which can be done in most_messages. */
static inline void expect_direct(int64_t moving, int most_messages)
{
    const struct ranks_traffic *traffic = ranks_traffic();
    const long bytes = traffic->total.bytes_sent + traffic->total.collective_bytes_sent;
    CHECK(bytes <= moving * (long)sizeof(double),
          "The ranks sent %ld bytes in all. The elements that change rank come to %ld bytes.\n"
          "Send only those, each straight to the rank that needs it.\n%s",
          bytes, moving * (long)sizeof(double), traffic->picture);
    CHECK(
        traffic->total.messages_sent <= most_messages,
        "The ranks sent %ld messages, where %d will do. Put a rank's elements in one message.\n%s",
        traffic->total.messages_sent, most_messages, traffic->picture);
    for (int to = 0; to < ranks_size(); to++)
        CHECK(traffic->messages[ranks_rank()][to] <= 1,
              "This rank sends rank %d %ld messages. Put a rank's elements in one message.\n%s", to,
              traffic->messages[ranks_rank()][to], traffic->picture);
    CHECK(traffic->total.messages_sent == 0 ||
              ranks_calls("collectives") == ranks_calls("MPI_Comm_dup"),
          "It uses both a collective call and messages, where either will do.");
    CHECK(ranks_size() == 1 || traffic->most.collectives <= 1,
          "A rank made %ld collective calls, where one will do.", traffic->most.collectives);
    CHECK(!ranks_leak(), "It never frees %s.", ranks_leak());
}

#endif
