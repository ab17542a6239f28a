/* Starts one test and records what becomes of it. */
#ifndef LABKIT_WATCH_H
#define LABKIT_WATCH_H

#include "capture.h"
#include "launch.h"
#include "lib/finding.h"

enum {
    MAX_STACKS = 16
};

enum ending {
    ENDED_BY_ITSELF,
    ENDED_UNSTARTED,
    ENDED_DEADLOCK,
    ENDED_TIMEOUT,
    ENDED_STARVED, /* It was given too little of a core to reach even its timeout. */
    ENDED_SETTLED, /* A decoy has failed, as it should. */
    ENDED_OUTPUT,
    ENDED_MEMORY,
    ENDED_THREADS
};

struct observation {
    enum ending ending;
    int wait_status; /* For ENDED_BY_ITSELF. */
    int error;       /* For ENDED_UNSTARTED: errno. */
    bool started;    /* Student code could be running when it ended. */
    bool passed;
    bool in_doubt;
    bool seeded;
    bool memory_ran_out; /* Meanwhile the kernel killed some process for lack of memory. */
    struct text errors;  /* The strerror of each RECORD_ERRNO. */
    long seed;
    struct finding failed; /* The first that was reported. */
    struct text not_run;
    struct text trying;
    struct text notes;
    char *stacks[MAX_STACKS]; /* The text of each RECORD_STACK. */
    size_t stack_count;
    struct capture output;
};

/* Call this in a process made for the purpose: it adopts the test's orphans, and kills every
 * process below it before it returns or is interrupted. */
void watch_test(const struct options *options, const struct test *test, struct observation *seen);

#endif
