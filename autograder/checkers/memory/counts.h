/* What a test under CHECKER(memory) may use besides checkers/threads/schedules.h. README.md says
 * how the checker works.
 *
 * The test's body runs once for each schedule, as under the threads checker, and races fail it in
 * the same way. Only what student code does is counted. */
#ifndef LABKIT_COUNTS_H
#define LABKIT_COUNTS_H

#include "checkers/threads/schedules.h"

#include <stddef.h>

enum {
    COUNTED_THREADS = 32
};

/* From now on the machine has this many cores, and a parallel region as many threads. */
void memory_use_threads(int threads);

/* From now on no team is larger than this, whatever it asks for, as under OMP_THREAD_LIMIT. */
void memory_limit_threads(int threads);

/* From now on omp_get_max_threads() is `offered`, but no team is larger than `granted`, whatever it
 * asks for. The cause is a thread limit in odd schedules, and dynamic adjustment in even ones. With
 * two equal numbers, a team again gets all that it asks for. */
void memory_grant_threads(int offered, int granted);

/* From now on malloc packs blocks as glibc does, and starts the next `offset` bytes into a cache
 * line: 0, 16, 32 or 48. Try all four. Until this is called, blocks lie far apart. */
void memory_pack_heap(size_t offset);

/* Starts counting afresh. Until memory_end, the schedule is that of equally fast cores, one for
 * each thread, and is the same for every seed: a test that only counts needs one schedule. */
void memory_begin(void);

/* After memory_begin: counts each thread's reads and writes of these bytes apart from the rest. */
void memory_watch(const void *start, size_t size);

/* After memory_begin, for a huge job on one thread: it is a fault if a 32-bit counter in memory is
 * bound to overflow before its loop can end. See checkers/core/huge.h. */
void memory_watch_counters(void);

/* For a function of the test's that student code calls: it stands for this much work. */
void memory_work(long work);

/* Work is counted in basic blocks: straight runs of code, of which a simple loop has two a round.
 * Taking a lock counts as five, which are spent holding it. */
struct thread_counts {
    long work;
    long reads; /* Of memory that another thread could reach; plain local variables are left out. */
    long writes;
    long watched_bytes_read;
    long watched_bytes_written;
    long synchronisations; /* Atomics, locks, barriers, chunks of a loop and tasks. */
};

struct memory_counts {
    struct thread_counts all;

    /* The test's own first, then as they started. There is an element for every thread, and there
     * are COUNTED_THREADS at least. They last until the schedule ends. */
    const struct thread_counts *threads;
    int thread_count; /* Up to the last that did any work. */

    /* The work that one core could have done meanwhile. all.work / elapsed is the speedup, so
     * imbalance, waiting for a lock and serial parts all show here. */
    long elapsed;

    /* For each 64-byte line, its writes less those of its busiest thread, summed over the lines.
     * Each stretch between the start of a team, its barriers and its end is reckoned by itself. */
    long contended_writes;

    long teams;         /* Parallel regions with two threads or more. */
    long pages_written; /* Of 4 KiB, stacks included. */
    size_t heap_bytes; /* The most held at once, over that held at memory_begin. A block counts as a
                          multiple of its alignment. */
};

struct memory_counts memory_end(void);

/* For a %s in a CHECK's message, after memory_end. The first shows the most contended line, who
 * writes which of its bytes, and where in the code. The second shows each thread's work as a bar.
 */
const char *memory_contention_picture(void);
const char *memory_work_picture(void);

/* How many threads read or wrote at least that many of the watched bytes. */
int memory_threads_sharing(const struct memory_counts *counts, long bytes);

#endif
