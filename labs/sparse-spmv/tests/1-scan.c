/* Task 1: a parallel exclusive scan. */
#include "judge.h"
#include "scan.h"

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

static struct job scan(int length, int threads)
{
    check_trying("scanning %d count%s on a team of %d", length, plural(length), threads);
    struct generator numbers = {check_seed() + (uint64_t)length};
    int *counts = poisoned_array(length, sizeof *counts);
    for (int i = 0; i < length; i++)
        counts[i] =
            i % 5 == 4 ? 0 : generator_between(&numbers, 1, length >= LONG_LENGTH ? 500000 : 9);
    int *given = copy_of(counts, length, sizeof *counts);
    int *offsets = poisoned_array(length + 1, sizeof *offsets);

    struct job job = {.function = "exclusive_scan", .arrays = "the two arrays", .items = length};
    if (length >= LONG_LENGTH) {
        start_counting(threads);
        memory_watch(given, (size_t)length * sizeof *given);
        memory_watch(offsets, (size_t)(length + 1) * sizeof *offsets);
    }
    exclusive_scan(given, length, offsets);
    if (length >= LONG_LENGTH)
        job.counts = memory_end();

    CHECK(memcmp(given, counts, (size_t)length * sizeof *counts) == 0, "The counts were changed.");
    check_offsets(counts, offsets, length);
    check_no_leak();
    free(counts);
    free(given);
    free(offsets);
    return job;
}

static void scan_small(int length, int threads)
{
    scan(length, threads);
}

TEST(scan_results, 12, "a team of any size turns counts into offsets")
{
    schedules_set_count(SCHEDULES);
    check_trying("scanning 2, 1, 2 on one thread, which should give 0, 2, 3, 5");
    static const int counts[] = {2, 1, 2};
    int *offsets = poisoned_array(4, sizeof *offsets);
    memory_use_threads(1);
    exclusive_scan(counts, 3, offsets);
    check_offsets(counts, offsets, 3);
    free(offsets);

    try_teams_and_sizes(scan_small);
    check_shared(scan(usual_or_larger(LONG_LENGTH), SMALL_TEAM), SMALL_TEAM);
}

TEST(scan_efficient, 13, "the scan keeps the team busy, and does little more work than a loop")
{
    schedules_set_count(1);
    check_efficient(scan(LONG_LENGTH, MODEL_THREADS),
                    "How often is each element visited? A pass over\n"
                    "all of them for each power of two makes n log n additions, where 2n will do.",
                    "A thread can sum its own block without waiting for the blocks before it.");
}
