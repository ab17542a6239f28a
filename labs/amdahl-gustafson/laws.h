/* Task 1: how a parallel run is rated, and the two laws that predict it.
 *
 * threads is at least 1, and a share that is passed in lies from 0 to 1, both included. Results are
 * right to six digits. None is clamped: a speedup may be below 1, or above the number of threads.
 */
#ifndef LAWS_H
#define LAWS_H

struct rating {
    double speedup;    /* How many times faster than the best serial program. */
    double cost;       /* In thread-seconds: every thread counts until the run ends. */
    double efficiency; /* The best serial program's cost as a fraction of this cost. */
};

/* Rates a run that took parallel_ms milliseconds. serial_ms holds the times of serial_count
 * different serial programs (1 or more) for the same problem. All times are positive. */
struct rating rate_run(const long *serial_ms, int serial_count, long parallel_ms, int threads);

/* Amdahl's speedup. serial_share is f: the serial part's share of the time on ONE thread. */
double amdahl_speedup(double serial_share, int threads);

/* Gustafson's scaled speedup. scaled_share is f': the serial part's share of the time on ALL the
 * threads. */
double gustafson_speedup(double scaled_share, int threads);

/* The Karp-Flatt serial fraction: the f for which Amdahl's law gives this speedup, which is
 * positive. It may fall outside 0 to 1. Returns NAN for one thread, where every f gives the same.
 */
double karp_flatt(double speedup, int threads);

/* The f of a run on that many threads whose f' is scaled_share. */
double unscaled_share(double scaled_share, int threads);

#endif
