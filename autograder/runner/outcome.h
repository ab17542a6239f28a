/* How one test came out. */
#ifndef LABKIT_OUTCOME_H
#define LABKIT_OUTCOME_H

#include "lib/finding.h"
#include "options.h"

enum status {
    STATUS_PASSED,
    STATUS_FAILED,
    STATUS_NOT_RUN
};

struct outcome {
    enum status status;
    long seed;        /* What replays it, or NO_SEED. */
    bool unbuilt;     /* There was no program to run. */
    bool not_started; /* It is of a stretch task that is untouched: see stretch.h. */
    bool timed_out;
    bool hung;            /* The runner ended it, for a timeout or a deadlock. */
    bool seeded;          /* It called check_seed, so another seed would make another test of it. */
    double seconds;       /* By the clock. No verdict depends on it. */
    struct text trying;   /* What the test was doing, if it said. */
    struct finding cause; /* Why it did not pass. */
    struct text output;   /* The start and end of what it printed. */
};

#define OUTCOME_NOT_RUN                                                                            \
    ((struct outcome){.status = STATUS_NOT_RUN, .seed = NO_SEED, .cause.kind = FINDING_NOT_RUN})

#endif
