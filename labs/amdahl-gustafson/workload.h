/* Task 3: a program whose serial share can be set. It derives a key by a chain of steps, then
 * scores many items with that key. Nearly all its time goes into step. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <stdint.h>

struct workload {
    long links; /* Steps in the chain: 0 or more. */
    long items; /* 0 or more, at one step each. */
    uint64_t seed;

    /* Slow, and equally slow for every value. Any number of threads may call it at once. */
    uint64_t (*step)(uint64_t value);
};

struct scores {
    uint64_t sum; /* It wraps around, so the order of the additions does not matter. */
    uint64_t lowest;
};

/* The serial program. */
static inline struct scores workload_serial(const struct workload *workload)
{
    uint64_t key = workload->seed;
    for (long link = 0; link < workload->links; link++)
        key = workload->step(key);

    struct scores scores = {.sum = 0, .lowest = UINT64_MAX};
    for (long item = 0; item < workload->items; item++) {
        const uint64_t score = workload->step(key + (uint64_t)item);
        scores.sum += score;
        if (score < scores.lowest)
            scores.lowest = score;
    }
    return scores;
}

/* The speedup to reach, in percent of what Amdahl's law allows. The tests count it in work, on a
 * model with a core for each thread, for some hundreds of items. */
enum {
    FIRST_PERCENT = 60,
    FULL_PERCENT = 85
};

/* Returns what workload_serial does, with exactly as many calls of step. It asks OpenMP for a team
 * of `threads` (1 or more), whatever the default is, and is still right if it gets fewer. */
struct scores workload_parallel(const struct workload *workload, int threads);

#endif
