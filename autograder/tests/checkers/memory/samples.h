/* Code whose counts can be worked out on paper. memory.bats makes a lab of this folder: threaded.c
 * and sweeps.c are the student's files, and counts.c and misses.c the tests. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include <stdbool.h>
#include <stddef.h>

/* Thread t writes cells[t * stride] `rounds` times, and `more` times again for each t. */
void write_own(long *cells, int stride, int rounds, int more);

/* Each thread adds to *cell `rounds` times. */
void add_atomically(long *cell, int rounds);

/* The same, in a critical section that has no basic block of its own. */
void add_in_critical(long *cell, int rounds);

/* The threads take turns, a barrier apart, to write *cell `rounds` times. */
void write_in_turn(long *cell, int rounds);

/* Two threads write, `rounds` times, the first and the last cell of a block from malloc. */
void write_ends(size_t bytes, int rounds);

/* Each calls job(amount): once on every thread, in or out of a critical section. */
void job_on_each(void (*job)(long), long amount);
void job_in_critical(void (*job)(long), long amount);

/* Each calls job(amount * i) for i from 1 to 8. */
void jobs_in_blocks(void (*job)(long), long amount);
void jobs_on_demand(void (*job)(long), long amount);

/* Each thread calls job(amount) after an ordered block. */
void job_after_ordered(void (*job)(long), long amount);

/* Adds to counts[0] `rounds` times, and clears it after every `period`. */
void count_in_periods(unsigned *counts, size_t rounds, size_t period);

/* Eight tasks, each of which calls job(amount). */
void jobs_as_tasks(void (*job)(long), long amount);

/* Visits a binary tree of that height, with a task for each node. Only those of `least` or more
 * levels may be deferred, by an `if` clause or else by `final`. */
void tree_of_tasks(int height, int least, bool by_final);

/* Calls count_to on a new pthread, and joins it. */
void count_on_a_thread(void);

long count_to(int limit);
void copy_bytes(void *to, const void *from, size_t size);

/* Thread 0 reads all the cells, while the others count to a thousand. */
long sum_with_busywork(const long *cells, int count);

/* Holds 1,008 and 2,000 bytes, gives back the 2,000, and then holds 128 more. */
void hold_memory(void);

/* Reads every stride-th of count cells, `passes` times. */
long sweep(const long *cells, size_t count, size_t stride, int passes);

void copy_cells(long *to, const long *from, size_t count);

/* Sweeps count cells from calloc, once. */
long sweep_zeroes(size_t count);

/* Fills and sums an array on the stack, once for each thread that OpenMP offers. */
long sweep_stack(void);

/* Reads the cells, and reads each odd one again: after an `if`, or in a call through a table. */
long reread_odd(const long *cells, size_t count);
long reread_odd_by_table(const long *cells, size_t count);

/* For the tests. */
#define EQUAL(count, expected)                                                                     \
    do {                                                                                           \
        const long found = (long)(count);                                                          \
        CHECK(found == (expected), #count " is %ld, not %ld", found, (long)(expected));            \
    } while (0)

#endif
