/* Running totals with a record for each thread, which can be read while the threads are adding. */
#ifndef COUNTERS_H
#define COUNTERS_H

/* The targets. They hold wherever in a cache line malloc starts its blocks; meeting the first for
 * only some of those places earns part of the points. */
enum {
    /* When all threads add at once, at most one write is contended in this many calls. */
    COUNTERS_ADDS_PER_CONTENDED_WRITE = 20,

    /* One set of counters takes at most this many bytes of heap, times (threads + 1). */
    COUNTERS_BYTES_PER_THREAD = 320
};

struct totals {
    long count;
    long sum;
    long squares; /* The sum of value * value. */
};

struct counters;

/* Counters at zero for that many threads (at least 1, with no upper limit), or NULL if there is no
 * memory. They live on the heap, and a program may have many sets. */
struct counters *counters_create(int threads);

/* Frees all the memory of the counters. No thread is using them. */
void counters_destroy(struct counters *counters);

/* Adds value to the totals, without taking a lock. thread is the caller's number, from 0 to
 * threads - 1, and no two threads use one number at once. No total overflows. */
void counters_add(struct counters *counters, int thread, long value);

/* The totals over all threads. Any thread may call it at any time. Every add that has returned is
 * in all three totals; one that is under way may be in some and not in others. */
struct totals counters_read(struct counters *counters);

#endif
