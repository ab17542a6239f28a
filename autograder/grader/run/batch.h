/* Runs all that a list of students still needs for one lab. Each record is saved as soon as it has
 * changed, so a batch that is killed loses only the runs that were under way. */
#ifndef LABKIT_BATCH_H
#define LABKIT_BATCH_H

#include "plan.h"
#include "sandbox.h"

struct batch {
    const struct plan *plan;
    const struct sandbox *sandbox;
    const char *out;   /* Holds the hand-ins. */
    const char *store; /* Holds the records: `out`, unless this is a Slurm task. */
    const struct names *students;
    long jobs;
    struct names
        unseeded; /* The shipped tests that the hidden run skips. The controls find them. */
};

/* These are exit statuses too. */
enum batch_end {
    BATCH_DONE,
    BATCH_INCOMPLETE, /* This machine could not grade someone. */
    BATCH_STOPPED
};

/* Those of the students whose records need anything run. */
struct names batch_pending(const struct plan *plan, const char *store,
                           const struct names *students);

/* Says why, if it does not end with BATCH_DONE. */
enum batch_end batch_run(const struct batch *batch);

#endif
