/* What the tests ask of every function in this lab.
 *
 * Each is given a function to call, which is the costly part of its job. Any number of threads may
 * call that at once. Your function must be right, and free of data races, on a team of any size,
 * which may be smaller than omp_get_max_threads(), the size that OpenMP aims for. Asking for a
 * larger team fails the test. Arrays never overlap. A count, or the number of pixels in a picture,
 * is from 0 to MOST_COUNT. Free whatever you allocate.
 *
 * Speed is judged on a model of a machine with MODEL_THREADS equally fast cores, where a call of
 * the given function takes as long as about fifty iterations of a simple loop, or longer:
 *
 *     speedup = work done / time elapsed
 *
 * Each header says how many calls of the given function the job needs ("Needs count calls"). Only
 * that much work counts, so extra work cannot help. The header also gives a size of job, and the
 * speedup to reach on it. On that job, even a test of results demands that no one thread does over
 * MOST_PERCENT_ON_ONE_THREAD of the needed work.
 *
 * A synchronisation is an atomic, a barrier, a chunk that a thread fetches, a wait for tasks, or
 * the start or the end of a critical section or of a task. A task that an `if` or `final` clause
 * makes run at once does not count, and nor does a wait for such tasks alone. */
#ifndef SPEEDUP_H
#define SPEEDUP_H

enum {
    MOST_COUNT = 1000000000,
    MODEL_THREADS = 8,
    MOST_PERCENT_ON_ONE_THREAD = 80,

    /* For tasks 1 to 3. */
    LOOP_COUNT = 2003
};
#define LOOP_SPEEDUP 6.0

#endif
