/* What a test under CHECKER(cachegrind) may use. README.md says how the checker works. */
#ifndef LABKIT_MISSES_H
#define LABKIT_MISSES_H

#include <stddef.h>

/* The simulated caches, the same on every machine. Each drops the line that was used longest ago,
 * and fetches a line on a write too. */
enum {
    SIMULATED_LINE_BYTES = 64,
    SIMULATED_WAYS = 8,
    FIRST_CACHE_BYTES = 32 * 1024,
    LAST_CACHE_BYTES = 256 * 1024
};

struct cache_counts {
    long instructions;
    long reads;
    long writes;
    long first_misses; /* Of reads and writes together. */
    long last_misses;
    long branches;     /* Conditional ones, and jumps or calls to a computed address. */
    long mispredicted; /* By a simple predictor, the same on every machine. */
};

/* An array for student code to work on, filled with a pattern. It starts a cache line, at a place
 * in the caches that is the same in every run, and is never freed. The student's malloc gives the
 * like. Memory from the test's own malloc or stack would make the counts vary. */
void *cachegrind_array(size_t bytes);

/* Calls work(argument) once, with the caches empty and the branch predictor reset, and counts what
 * student code does meanwhile. */
struct cache_counts cachegrind_count(void (*work)(void *), void *argument);

/* For a %s in a CHECK's message: the latest counts by function, and the line that missed most. */
const char *cachegrind_picture(void);

/* The same for a test of instructions or branches: no misses, and the line that branched most, or
 * that was mispredicted most if that was over a tenth of all branches. */
const char *cachegrind_branch_picture(void);

#endif
