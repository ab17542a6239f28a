/* Task 3: the tree merge sort. */
#include "sort.h"
#include "team.h"

#include <string.h>

TASK(3);
CHECKER(mpi);

enum {
    EACH = 512 /* Values on a rank, when the cost is counted. */
};

static long comparisons;

/* Largest first, so that an answer must ask. Like strcmp, it promises only the sign. */
static int compare(const void *left, const void *right)
{
    const long one = *(const long *)left;
    const long other = *(const long *)right;
    comparisons++;
    return 0x70000 * ((one < other) - (one > other));
}

struct hands {
    const char *words;
    int counts[RANKS_IN_TESTS]; /* In a larger world they repeat. */
};

static int count_of(const struct hands *hands, int rank)
{
    return hands->counts[rank % RANKS_IN_TESTS];
}

/* Every fifth value repeats, on other ranks too. Each rank's third is an edge value. */
static void deal(long *values, int count, int rank)
{
    for (int i = 0; i < count; i++)
        values[i] = i == 2 ? edge_values[rank % COUNT(edge_values)]
                           : seeded_value(i % 5 == 4 ? -1 - i % 3 : (long)rank * EACH + i);
}

static struct list call_sort(const struct team *team, const struct hands *hands)
{
    if (!takes_part(team))
        return (struct list){NULL, 0};
    const int count = count_of(hands, team->rank);
    long *values = poisoned_array(count, sizeof(long));
    deal(values, count, team->rank);
    const struct list list = tree_sort(values, count, compare, team->comm);
    CHECK(list.values != values, "It returns the caller's own array. Sort a copy, from malloc.");
    long *dealt = poisoned_array(count, sizeof(long));
    deal(dealt, count, team->rank);
    CHECK(memcmp(values, dealt, count * sizeof *values) == 0,
          "It changes the caller's values, which are const. Copy them first, and sort the copy.");
    free(dealt);
    free(values);
    return list;
}

/* Checks the list, and frees it. */
static void check_list(const struct team *team, const struct hands *hands, struct list list,
                       const char *advice)
{
    if (team->rank != 0) {
        CHECK(!list.values && list.count == 0,
              "Only rank 0 of comm gets a list. This rank should return {NULL, 0}.");
        return;
    }
    int total = 0;
    for (int rank = 0; rank < team->size; rank++)
        total += count_of(hands, rank);
    long *expected = poisoned_array(total, sizeof(long));
    for (int rank = 0, start = 0; rank < team->size; start += count_of(hands, rank++))
        deal(expected + start, count_of(hands, rank), rank);
    qsort(expected, total, sizeof *expected, compare);

    CHECK(list.count == total, "The list should have %d values, but has %d.\n%s", total, list.count,
          advice);
    CHECK(list.values || total == 0, "The list has a count of %d, but its values are NULL.", total);
    for (int i = 1; i < total; i++)
        CHECK(compare(&list.values[i - 1], &list.values[i]) <= 0,
              "Values %d and %d are %ld and %ld.\nThis test's compare puts the larger first, and "
              "only the sign of its result counts.\n"
              "Is each list sorted before it is merged, and does compare decide every step?",
              i - 1, i, list.values[i - 1], list.values[i]);
    for (int i = 0; i < total; i++)
        CHECK(list.values[i] == expected[i],
              "The list is in order, but value %d should be %ld, and is %ld.\n%s", i, expected[i],
              list.values[i], advice);
    free(expected);
    free(list.values);
}

static const char lost[] = "Does every rank's list reach rank 0, and every value survive a merge?";
static const struct hands three = {"3 values on each rank", {3, 3, 3, 3, 3, 3, 3, 3}};
static const struct hands none = {"no values", {0}};
static const struct hands uneven = {"5, 0, 11, 1, ... values on ranks 0, 1, 2, 3, ...",
                                    {5, 0, 11, 1, 0, 37, 2, 7}};
static const struct hands far = {"values on odd ranks only", {0, 1, 0, 101, 0, 2, 0, 13}};
static const struct hands many = {"2 values on rank 0 and 100,003 on rank 1", {2, 100003}};
static const struct hands many_each = {"70,001 values on each rank", {70001, 70001}};

static void try_sort(const struct team *team, const struct hands *hands)
{
    check_trying("calling tree_sort with %s%s", hands->words, team->note);
    ranks_begin();
    const struct list list = call_sort(team, hands);
    ranks_end();
    check_list(team, hands, list, lost);
    check_no_leak();
}

static void try_twice(const struct team *team)
{
    static const char advice[] =
        "One call alone is right. Did a receive from MPI_ANY_SOURCE take the next call's message?";
    check_trying("calling tree_sort twice in a row%s", team->note);
    ranks_begin();
    const struct list first = call_sort(team, &three);
    const struct list second = call_sort(team, &uneven);
    ranks_end();
    check_list(team, &three, first, advice);
    check_list(team, &uneven, second, advice);
}

static void sort_cases(const struct team *team)
{
    if (is_large(team)) {
        try_sort(team, &uneven);
        return;
    }
    try_sort(team, &three);
    try_sort(team, &none);
    try_sort(team, &uneven);
    try_sort(team, &far);
    try_twice(team);

    struct generator numbers = size_numbers(team);
    struct hands drawn = {.words = "a random number of values on each rank"};
    for (int rank = 0; rank < team->size; rank++)
        drawn.counts[rank] = generator_between(&numbers, 0, 40);
    try_sort(team, &drawn);

    if (has_large_case(team)) {
        try_sort(team, &many);
        try_sort(team, &many_each);
    }
}

TEST(sort_merges, 15, "rank 0 gets every rank's values, in order")
{
    on_teams("1 2 3 4 5 6 7 8 33", sort_cases);
}

static void try_cost(const struct team *team, int each)
{
    struct hands hands = {0};
    for (int rank = 0; rank < RANKS_IN_TESTS; rank++)
        hands.counts[rank] = each;
    check_trying("calling tree_sort with %d values on each rank%s", each, team->note);
    comparisons = 0;
    ranks_begin_by_rounds();
    const struct list list = call_sort(team, &hands);
    ranks_end();
    const long made = comparisons;
    check_list(team, &hands, list, lost);

    const struct ranks_traffic *traffic = ranks_traffic();
    CHECK(traffic->rounds <= log2_up(team->size),
          "The list is right, but it takes %ld rounds, and the limit is %d.\n%s\n"
          "In each round, about half of the ranks that are left should send one message each.",
          traffic->rounds, log2_up(team->size), traffic->picture);
    const int limit = each * (2 * log2_up(each) + 3 * team->size);
    CHECK(made <= limit,
          "The list is right, but this rank calls compare %ld times, and the limit is %d.\n"
          "What it receives is sorted already. Merge it, and do not sort it again.",
          made, limit);
}

static void cost_cases(const struct team *team)
{
    if (is_large(team)) {
        try_cost(team, 37);
        return;
    }
    struct generator numbers = size_numbers(team);
    try_cost(team, EACH);
    try_cost(team, generator_between(&numbers, EACH / 16, EACH / 4));
}

TEST(sort_cost, 10, "the lists are merged up a tree, in log p rounds")
{
    on_teams("4 6 7 8 33", cost_cases);
}
