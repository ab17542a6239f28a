/* The memory checker's counts, against values worked out on paper. How many basic blocks surround a
 * loop is up to gcc, so work and elapsed work are taken as the difference between two sizes. */
#include "checkers/memory/counts.h"
#include "check.h"
#include "checkers/core/huge.h"
#include "samples.h"

#include <stdalign.h>
#include <string.h>

TASK(1);
CHECKER(memory);

#define COUNTS(call) (begin(), (call), memory_end())

static alignas(4096) long cells[4096];

static void begin(void)
{
    schedules_set_count(4);
    memory_use_threads(4);
    memory_begin();
    memory_watch(cells, sizeof cells);
}

TEST(contended_writes, 10, "a line's writes, less those of its busiest thread")
{
    EQUAL(COUNTS(write_own(cells, 1, 100, 0)).contended_writes, 300);
    EQUAL(COUNTS(write_own(cells, 4, 100, 0)).contended_writes, 100 + 100);
    EQUAL(COUNTS(write_own(cells, 8, 100, 0)).contended_writes, 0);
    EQUAL(COUNTS(write_own(cells, 1, 1, 0)).contended_writes, 3);
    EQUAL(COUNTS(write_own(cells, 1, 100, 10)).contended_writes, 100 + 110 + 120);
    EQUAL(COUNTS(add_atomically(cells, 50)).contended_writes, 150);
    EQUAL(COUNTS(write_in_turn(cells, 50)).contended_writes, 0);
}

TEST(alignments, 10, "the ends of 48 bytes share a line at two offsets of the four")
{
    for (size_t offset = 0; offset < 64; offset += 16) {
        memory_pack_heap(offset);
        EQUAL(COUNTS(write_ends(48, 100)).contended_writes, offset <= 16 ? 100 : 0);
    }
}

TEST(work, 10, "two blocks for a round of a loop, and one for 16 bytes of memcpy")
{
    EQUAL(COUNTS(count_to(3000)).all.work - COUNTS(count_to(1000)).all.work, 2 * 2000L);
    EQUAL(COUNTS(copy_bytes(cells, cells + 512, 3200)).all.work -
              COUNTS(copy_bytes(cells, cells + 512, 1600)).all.work,
          2 * 100L);
    const struct memory_counts counts = COUNTS(count_to(1000));
    EQUAL(counts.elapsed, counts.all.work);
    EQUAL(counts.teams, 0);
}

static long elapsed_for_1000(void (*run)(void (*)(long), long))
{
    return COUNTS(run(memory_work, 2000)).elapsed - COUNTS(run(memory_work, 1000)).elapsed;
}

TEST(elapsed, 10, "imbalance and locks cost time")
{
    EQUAL(elapsed_for_1000(job_on_each), 1000);
    EQUAL(elapsed_for_1000(job_in_critical), 4000);
    EQUAL(elapsed_for_1000(job_after_ordered), 1000);
    EQUAL(elapsed_for_1000(jobs_in_blocks), 7000 + 8000);
    EQUAL(elapsed_for_1000(jobs_on_demand), 4000 + 8000);
    EQUAL(elapsed_for_1000(jobs_as_tasks), 2000);
    EQUAL(COUNTS(add_in_critical(cells, 200)).elapsed - COUNTS(add_in_critical(cells, 100)).elapsed,
          5L * 4 * 100);
    memory_limit_threads(2);
    EQUAL(elapsed_for_1000(jobs_as_tasks), 4000);
}

TEST(busywork, 10, "work on other data is no share of the watched bytes")
{
    struct memory_counts counts = COUNTS(sum_with_busywork(cells, 1000));
    EQUAL(counts.thread_count, 4);
    EQUAL(counts.teams, 1);
    EQUAL(counts.threads[0].watched_bytes_read, 8000);
    EQUAL(memory_threads_sharing(&counts, 1), 1);
    counts = COUNTS(write_own(cells, 8, 100, 10));
    EQUAL(counts.threads[3].watched_bytes_written, 130 * 8L);
    EQUAL(memory_threads_sharing(&counts, 120 * 8L), 2);
}

static long synchronisations(int height, int least, bool by_final)
{
    return COUNTS(tree_of_tasks(height, least, by_final)).all.synchronisations;
}

TEST(undeferred_tasks, 0, "only a task that may be deferred costs its start, its end and a wait")
{
    EQUAL(synchronisations(8, 7, false) - synchronisations(8, 9, false), 6 * 2 + 3);
    EQUAL(synchronisations(8, 7, true), synchronisations(8, 7, false));
    EQUAL(synchronisations(8, 9, false), synchronisations(0, 9, false));
}

TEST(large_teams, 0, "every thread of a large team is counted, and a team can be cut down")
{
    schedules_set_count(2);
    memory_use_threads(300);
    memory_begin();
    memory_watch(cells, sizeof cells);
    write_own(cells, 8, 1, 1);
    const struct memory_counts counts = memory_end();
    EQUAL(counts.thread_count, 300);
    EQUAL(counts.threads[299].watched_bytes_written, 300 * 8L);
    EQUAL(memory_threads_sharing(&counts, 101 * 8L), 200);
    EQUAL(COUNTS(job_on_each(memory_work, 1)).thread_count, 4);
    EQUAL(counts.threads[3].watched_bytes_written, 4 * 8L);
    memory_grant_threads(5, 3);
    EQUAL(COUNTS(job_on_each(memory_work, 1)).thread_count, 3);
    memory_grant_threads(2, 2);
    EQUAL(COUNTS(job_on_each(memory_work, 1)).thread_count, 4);
}

TEST(heap_and_pages, 10, "the most bytes held, and the pages written")
{
    EQUAL(COUNTS(hold_memory()).heap_bytes, 1008 + 2000);
    EQUAL(COUNTS(count_to(10)).heap_bytes, 0);
    EQUAL(COUNTS(copy_bytes(cells, cells + 2048, 8192)).pages_written, 2);
    EQUAL(COUNTS(copy_bytes(cells + 1, cells + 2048, 8192)).pages_written, 3);
}

static void count_for_long(size_t period)
{
    static unsigned counter;
    begin();
    memory_watch_counters();
    huge_pass_after(20000);
    count_in_periods(&counter, (size_t)1 << 40, period);
}

TEST(counter_cleared_in_time, 0, "a counter that will just fit is not blamed")
{
    count_for_long(UINT32_MAX);
}

TEST(counter_cleared_too_late, 0, "fails")
{
    count_for_long((size_t)1 << 33);
}

TEST(false_sharing_picture, 0, "fails, to show the picture")
{
    COUNTS(write_own(cells, 2, 100, 0));
    CHECK(0, "%s", memory_contention_picture());
}

TEST(true_sharing_picture, 0, "fails, to show the picture")
{
    COUNTS(add_atomically(cells, 50));
    CHECK(0, "%s", memory_contention_picture());
}

TEST(heap_picture, 0, "fails, to show the picture")
{
    memory_pack_heap(16);
    COUNTS(write_ends(48, 100));
    CHECK(0, "%s", memory_contention_picture());
}

TEST(earlier_threads, 0, "threads that had ended are left out of the picture")
{
    count_on_a_thread();
    COUNTS(count_on_a_thread());
    const char *picture = memory_work_picture();
    CHECK(strstr(picture, "thread 2") && !strstr(picture, "thread 1"), "%s", picture);
}

TEST(work_picture, 0, "fails, to show the picture")
{
    COUNTS(jobs_in_blocks(memory_work, 100000));
    CHECK(0, "%s", memory_work_picture());
}
