/* Task 1: a parallel exclusive scan. */
#include "judge.h"
#include "scan.h"

#include <limits.h>

TASK(1);
CHECKER(memory);

enum {
    LONG_LENGTH = 4093,
    SMALL_TEAM = 3
};

static const char *why_wrong(const int *counts, const int *offsets, int length, int i)
{
    if (offsets[i] == POISON_INT)
        return i > 0 && i == length ? "It was never written. offsets has one more element than "
                                      "counts, for the total."
                                    : "It was never written.";
    if (i < length && offsets[i] == (i > 0 ? offsets[i - 1] + counts[i - 1] : 0) + counts[i])
        return "That includes the count at the same index, as an inclusive scan does. An "
               "exclusive\n"
               "scan stores the sum first, and adds the count afterwards.";
    if (i > 0 && offsets[i] == 0)
        return "The sum starts again here. A block must start from the total of all those before "
               "it.";
    return "If a block starts here, does it start from the total of all the blocks before it?";
}

static void check_offsets(const int *counts, const int *offsets, int length)
{
    for (int i = 0; i <= length; i++) {
        const int expected = i > 0 ? offsets[i - 1] + counts[i - 1] : 0;
        CHECK(offsets[i] == expected, "Expected %d in offsets[%d], got %d.\n%s", expected, i,
              offsets[i], why_wrong(counts, offsets, length, i));
    }
}

/* The cost is counted on a team of `counted_on`, unless that is 0. */
static struct job scan(int length, int counted_on)
{
    if (counted_on > 0)
        offer_team(counted_on);
    check_trying("scanning %d count%s on %s", length, plural(length), the_team());
    const int most = length >= LONG_LENGTH ? INT_MAX / length : 9;
    struct generator numbers = {check_seed() + (uint64_t)length};
    int *counts = poisoned_array(length, sizeof *counts);
    for (int i = 0; i < length; i++)
        counts[i] = i % 5 == 4 ? 0 : generator_between(&numbers, 1, most);
    int *given = copy_of(counts, length, sizeof *counts);
    int *offsets = poisoned_array(length + 1, sizeof *offsets);

    struct job job = {.function = "exclusive_scan", .arrays = "the two arrays", .items = length};
    if (counted_on > 0) {
        start_counting(counted_on);
        memory_watch(given, (size_t)length * sizeof *given);
        memory_watch(offsets, (size_t)(length + 1) * sizeof *offsets);
    }
    exclusive_scan(given, length, offsets);
    if (counted_on > 0)
        job.counts = memory_end();

    CHECK(memcmp(given, counts, (size_t)length * sizeof *counts) == 0, "The counts were changed.");
    check_offsets(counts, offsets, length);
    check_no_leak();
    free(counts);
    free(given);
    free(offsets);
    return job;
}

static void scan_uncounted(int length)
{
    scan(length, 0);
}

static void scan_three(const int *counts)
{
    int *offsets = poisoned_array(4, sizeof *offsets);
    exclusive_scan(counts, 3, offsets);
    check_offsets(counts, offsets, 3);
    free(offsets);
}

TEST(scan_results, 12, "a team of any size turns counts into offsets")
{
    schedules_set_count(SCHEDULES);
    check_trying("scanning 2, 1, 2 on one thread, which should give 0, 2, 3, 5");
    offer_team(1);
    scan_three((const int[]){2, 1, 2});

    try_teams_and_sizes(scan_uncounted);
    check_trying("scanning three counts whose total is INT_MAX, on %s", the_team());
    scan_three((const int[]){INT_MAX - 2, 1, 1});
    check_shared(scan(usual_or_larger(LONG_LENGTH), SMALL_TEAM), SMALL_TEAM);

    try_large_team(scan_uncounted);
    if (schedules_number() == 1) {
        offer_team(1);
        scan_uncounted(LARGE_COUNT);
    }
    if (schedules_number() == SCHEDULES) {
        start_huge_job("counts");
        exclusive_scan(huge_array(MOST_ITEMS * sizeof(int)), MOST_ITEMS,
                       huge_array((MOST_ITEMS + 1L) * sizeof(int)));
        CHECK(false, RETURNED_EARLY);
    }
}

TEST(scan_efficient, 13, "the scan keeps the team busy, and does little more work than a loop")
{
    schedules_set_count(1);
    check_efficient(scan(LONG_LENGTH, MODEL_THREADS),
                    "How often is each element visited? A pass over\n"
                    "all of them for each power of two makes n log n additions, where 2n will do.",
                    "A thread can sum its own block without waiting for the blocks before it.");
}
