/* Tries schedule after schedule until one fails, then makes that one short and explains it. */
#ifndef LABKIT_SEARCH_H
#define LABKIT_SEARCH_H

#include "coverage.h"

struct search {
    struct plan plan;     /* Its seed is the first to try. */
    uint64_t schedules;   /* How many to try, unless the test says otherwise. */
    bool replays;         /* Try the first alone, whatever the test says. */
    uint64_t step_budget; /* Fewer are tried if together they take more steps than this. */
};

struct search_outcome {
    struct finding finding; /* FINDING_NOT_RUN if this machine would not run a schedule. */
    uint64_t tried;
    const struct record *record; /* Of the schedule that the finding is about. */
    struct plan plan;            /* Replays that schedule, or else the first. */
    struct coverage coverage;    /* Of a whole program. */
    struct finding warning;
    struct showcase showcase;
};

/* The program's output is shown for one schedule only: the failing one, or else the first. */
struct search_outcome search_run(const struct search *search);

#endif
