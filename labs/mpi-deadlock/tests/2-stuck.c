/* Task 2: three functions that must finish, with the right results. */
#define LARGE_WORLD 67

#include "stuck.h"

#include "cases.h"

TASK(2);
CHECKER(mpi);

static void swap_once(const struct group *group, int count)
{
    double *mine = own_block(group, count);
    double *theirs = poisoned_doubles(count);
    check_trying("calling swap_with_partner with count = %d, using %s", count, group->name);
    begin_case(group);
    swap_with_partner(mine, theirs, count, group->comm);
    ranks_end();
    const int partner = group->rank ^ 1;
    expect_block(group, "theirs", theirs, count, partner < group->size ? partner : group->rank);
    expect_block(group, "mine", mine, count, group->rank);
    free(mine);
    free(theirs);
}

static void swap_each_count(const struct group *group)
{
    with_each_count(group, swap_once);
}

TEST(partners_swap, 10, "partners swap their values, however many there are")
{
    ranks_forbid("collectives MPI_Request_free",
                 "Use sends and receives, and wait for any request.");
    with_each_group(swap_each_count);
    with_huge_count(swap_once);
}

enum {
    MAX_CALLS = 2
};

/* A reading in the wrong place explains a gap elsewhere, so those are looked for first. */
static void expect_readings(const struct group *group, const double *readings, int call)
{
    for (int place = 0; place < group->size; place++) {
        const double expected = value_of(group, place, call);
        if (readings[place] == expected)
            continue;
        for (int rank = 0; rank < group->size; rank++)
            for (int other = 0; other < MAX_CALLS; other++)
                CHECK(readings[place] != value_of(group, rank, other),
                      "After call %d, readings[%d] should be %.2f, but it is %.2f.\n"
                      "That is the reading that rank %d of comm gave to call %d.",
                      call + 1, place, expected, readings[place], rank, other + 1);
    }
    for (int rank = 0; rank < group->size; rank++)
        CHECK(readings[rank] == value_of(group, rank, call),
              "After call %d, readings[%d] should be %.2f, but it is %.2f%s.", call + 1, rank,
              value_of(group, rank, call), readings[rank],
              isnan(readings[rank]) ? ": it was never written" : "");
}

/* No rank waits for the others between the calls. */
static void collect(const struct group *group, int root, int calls)
{
    double *readings[MAX_CALLS] = {NULL};
    for (int call = 0; call < calls && group->rank == root; call++)
        readings[call] = poisoned_doubles(group->size);
    check_trying("calling collect_readings %s with root = %d, using %s",
                 calls == 1 ? "once" : "twice in a row", root, group->name);
    begin_case(group);
    for (int call = 0; call < calls; call++)
        collect_readings(value_of(group, group->rank, call), readings[call], root, group->comm);
    ranks_end();
    for (int call = 0; call < calls && group->rank == root; call++) {
        expect_readings(group, readings[call], call);
        free(readings[call]);
    }
}

static void collect_at_each_root(const struct group *group)
{
    /* Both halves of a split world must make the same number of ranks_begin calls. */
    for (int root = 0; root < ranks_size();
         root += ranks_size() == LARGE_WORLD ? LARGE_WORLD / 2 : 1)
        for (int calls = 1; calls <= MAX_CALLS; calls++)
            collect(group, root % group->size, calls);
}

TEST(readings_arrive, 10, "any root gets every rank's reading, in its place")
{
    ranks_forbid("collectives MPI_Request_free",
                 "Use sends and receives, and wait for any request.");
    with_each_group(collect_at_each_root);
}

/* Bit r of `empty` is set if rank r has no values. The others have `least`, or up to 6 more. */
static int count_of(int rank, uint64_t empty, int least)
{
    return empty >> rank % 64 & 1 ? 0 : least + (3 * rank + 2) % 7;
}

static void expect_mean(double mean, double sum, int total)
{
    const double expected = total > 0 ? sum / total : 0;
    CHECK(fabs(mean - expected) <= 1e-12 * fabs(expected),
          "The ranks hold %d values in all, so it should return %.13g, but it returns %.13g.%s",
          total, expected, mean,
          fabs(mean - expected) <= 1e-6 * fabs(expected)
              ? "\nThat is close. Is there a float among the sums, the counts or the result?"
              : "");
}

/* With a sign of -1, every value is negative. */
static void average(const struct group *group, uint64_t empty, int least, int sign, const char *who)
{
    const int count = count_of(group->rank, empty, least);
    double *values = own_block(group, count);
    for (int i = 0; i < count; i++)
        values[i] *= sign;
    check_trying("calling mean_of_all when %s, using %s", who, group->name);
    begin_case(group);
    const double mean = mean_of_all(values, count, group->comm);
    ranks_end();

    double sum = 0;
    int total = 0;
    for (int rank = 0; rank < group->size; rank++)
        for (int i = 0; i < count_of(rank, empty, least); i++, total++)
            sum += value_of(group, rank, i);
    expect_mean(mean, sign * sum, total);
    for (int i = 0; i < count; i++)
        CHECK(values[i] == sign * value_of(group, group->rank, i),
              "It changes values[%d], which is const.", i);
    free(values);
}

static void average_each_way(const struct group *group)
{
    average(group, 0, 1, 1, "every rank has values");
    average(group, 0xaaaaaaaaaaaaaaaa, 1, -1,
            "the odd ranks have no values, and the others' are negative");
    if (ranks_size() == LARGE_WORLD)
        return;
    average(group, 1, 1, 1, "rank 0 has no values");
    average(group, ~(1U << (group->size - 1)), 1, 1, "only the last rank has values");
    average(group, ~0U, 1, 1, "no rank has values");
    if (group->comm == MPI_COMM_WORLD)
        average(group, (uint64_t)random_count(255), random_count(50), 1,
                "ranks chosen at random have values");
}

/* The last rank has more values than a float can count. They are all 0 but the last, since those
 * take no memory. */
static void average_many(const struct group *group)
{
    const int many = (1 << 24) + 1;
    const int count = group->rank == group->size - 1 ? many : 0;
    double *values = calloc(count + 1, sizeof *values);
    CHECK(values, "The test ran out of memory.");
    values[count > 0 ? count - 1 : 0] = value_of(group, 0, 0);
    check_trying("calling mean_of_all when the last rank has %d values", many);
    begin_case(group);
    const double mean = mean_of_all(values, count, group->comm);
    ranks_end();
    expect_mean(mean, value_of(group, 0, 0), many);
    free(values);
}

TEST(everyone_gets_mean, 10, "every rank gets the mean, whatever share it holds")
{
    ranks_forbid("messages", "Keep the MPI_Allreduce, and see that every rank reaches it.");
    with_each_group(average_each_way);
    const struct group world = whole_world();
    if (world.size == 2 && ranks_is_first_order())
        average_many(&world);
}
