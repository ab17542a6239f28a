/* Task 4: what to time against what. These functions only plan; `make bench` does the timing. */
#ifndef EXPERIMENT_H
#define EXPERIMENT_H

struct problem {
    long links; /* As in struct workload. */
    long items;
};

enum program {
    SERIAL_PROGRAM,  /* workload_serial */
    PARALLEL_PROGRAM /* workload_parallel */
};

struct run {
    enum program program;
    struct problem problem;
    int threads; /* The serial program ignores this. */
};

/* The speedup is the baseline's time divided by the trial's. */
struct experiment {
    struct run baseline;
    struct run trial;
};

/* A problem of exactly `steps` steps in all (0 to 10^12), whose serial share on one thread is as
 * near to serial_share (0 to 1) as whole steps allow. A tie may go either way. */
struct problem problem_with_share(long steps, double serial_share);

/* Strong scaling: measures the parallel program's speedup on `problem`, with that many threads (1
 * or more). */
struct experiment strong_experiment(struct problem problem, int threads);

/* Weak scaling: measures its scaled speedup. The problem is grown until those threads would, at
 * best, take as long for it as one thread takes for `problem`. The chain does not grow. */
struct experiment weak_experiment(struct problem problem, int threads);

#endif
