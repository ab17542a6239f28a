/* The communicators and the blocks of values that the tests try. */
#ifndef CASES_H
#define CASES_H

#include "check.h"
#include "checkers/mpi/ranks.h"
#include "generator.h"
#include "labkit_helpers.h"

#include <math.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>

/* Each rank takes time. So only a test file whose task may keep an array with a place for each rank
 * defines a larger one, before it includes this file. */
#ifndef LARGE_WORLD
#define LARGE_WORLD 33
#endif

/* The communicator of one case, and this rank's place in it. */
struct group {
    MPI_Comm comm;
    int rank;
    int size;
    int number; /* 0, or 1 for the second half of a world that is split. */
    const char *name;
};

static inline struct group group_of(MPI_Comm comm, int number, const char *name)
{
    struct group group = {.comm = comm, .number = number, .name = name};
    MPI_Comm_rank(comm, &group.rank);
    MPI_Comm_size(comm, &group.size);
    return group;
}

/* Every test starts here. */
static inline struct group whole_world(void)
{
    ranks_add_world(LARGE_WORLD);
    ranks_limit_tags();
    return group_of(MPI_COMM_WORLD, 0, "MPI_COMM_WORLD");
}

static inline void begin_case(const struct group *group)
{
    ranks_forbid_world(group->comm != MPI_COMM_WORLD);
    ranks_begin();
}

static inline void with_each_group(void (*try_group)(const struct group *))
{
    struct group group = whole_world();
    try_group(&group);

    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, 0, -ranks_rank(), &comm);
    group = group_of(comm, 0, "a comm that numbers the world's ranks backwards");
    try_group(&group);
    MPI_Comm_free(&comm);

    const int half = ranks_rank() % 2;
    MPI_Comm_split(MPI_COMM_WORLD, half, ranks_rank(), &comm);
    group = group_of(comm, half, "two comms, of the world's even ranks and of its odd ranks");
    try_group(&group);
    MPI_Comm_free(&comm);
}

/* A seeded number from 1 to `most`: the same on every rank, and new in each world. */
static inline int random_count(int most)
{
    struct generator numbers = {generator_mix(check_seed() + ((uint64_t)most << 32)) +
                                ranks_size()};
    return 1 + (int)generator_below(&numbers, (uint32_t)most);
}

/* A large world is slow, so it tries only the first count. */
static inline void with_each_count(const struct group *group,
                                   void (*try_count)(const struct group *, int count))
{
    static const int counts[] = {3, 1, 0, 13, 4099};
    if (ranks_size() == LARGE_WORLD) {
        try_count(group, counts[0]);
        return;
    }
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        try_count(group, counts[i]);
    if (group->comm == MPI_COMM_WORLD)
        try_count(group, random_count(500));
}

/* A block that is larger than a test's stack of 8 MiB. It is slow, so only two ranks try it. */
static inline void with_huge_count(void (*try_count)(const struct group *, int count))
{
    struct group group = whole_world();
    group.name = "MPI_COMM_WORLD and a block too large for the stack";
    if (group.size == 2 && ranks_is_first_order())
        try_count(&group, 1100000);
}

/* What a rank starts with at an index. Any rank can work it out. Sums of these are exact in a
 * double, but not even one of them fits in a float. */
static inline double value_of(const struct group *group, int rank, int index)
{
    const uint64_t owner = (uint64_t)group->number * LARGE_WORLD + rank;
    struct generator numbers = {generator_mix(check_seed()) + (owner << 32) + index};
    return 10000000 + generator_below(&numbers, 90000000) + 0.25;
}

/* The caller frees the block. */
static inline double *own_block(const struct group *group, int count)
{
    double *block = poisoned_doubles(count);
    for (int i = 0; i < count; i++)
        block[i] = value_of(group, group->rank, i);
    return block;
}

/* name[index], which holds `got`, must hold what rank `owner` of the group started with there. */
static inline void expect_value(const struct group *group, const char *name, int index, double got,
                                int owner)
{
    const double expected = value_of(group, owner, index);
    if (got == expected)
        return;
    CHECK(!isnan(got), "%s[%d] should be %.2f, from rank %d of comm, but it was never written.",
          name, index, expected, owner);
    for (int rank = 0; rank < group->size; rank++)
        CHECK(got != value_of(group, rank, index),
              "%s[%d] should be %.2f, from rank %d of comm, but it is %.2f, from rank %d.", name,
              index, expected, owner, got, rank);
    check_fail(__FILE__, __LINE__, "%s[%d] should be %.2f, from rank %d of comm, but it is %.12g.",
               name, index, expected, owner, got);
}

static inline void expect_block(const struct group *group, const char *name, const double *block,
                                int count, int owner)
{
    for (int i = 0; i < count; i++)
        expect_value(group, name, i, block[i], owner);
}

#endif
