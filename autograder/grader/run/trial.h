/* One suite, run once on one folder of sources, through the lab's own Makefile. */
#ifndef LABKIT_TRIAL_H
#define LABKIT_TRIAL_H

#include "plan.h"
#include "sandbox.h"

struct trial {
    json_t *outcome; /* The runner's result, or a benchmark's tables. NULL if there is none. */
    bool stopped;    /* It used too much disk. */
    struct text log; /* The start of what make printed. */
};

/* Sources that are not there are left to the runner to report. */
struct trial trial_run(const struct sandbox *sandbox, const struct plan *plan, enum suite suite,
                       const char *sources);

/* The same for the benchmark, which is killed after that many seconds. */
struct trial trial_time(const struct sandbox *sandbox, const struct plan *plan, const char *sources,
                        long seconds);

void trial_free(struct trial *trial);

/* Adds "10 points not run: REASON" if a runner's result has any. Returns whether it has. */
bool trial_add_not_run(struct text *text, const json_t *run);

#endif
