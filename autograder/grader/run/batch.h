/* All that a list of students still needs run for one lab. Each record is saved as soon as it has
 * changed, so a batch that is killed loses only the runs that were under way. */
#ifndef LABKIT_BATCH_H
#define LABKIT_BATCH_H

#include "plan.h"
#include "sandbox.h"

struct batch {
    const struct plan *plan;
    const char *submissions;
    const char *out;   /* Holds the hand-ins. */
    const char *store; /* Holds the records: `out`, unless this is a Slurm task. */
    const struct names *students;
    long jobs;
    bool allow_weak_isolation;

    /* These are filled in while it runs. */
    const struct sandbox *sandbox;
    struct names unseeded; /* The shipped tests that the hidden run skips. */
};

/* These are exit statuses too. */
enum batch_end {
    BATCH_DONE,
    BATCH_INCOMPLETE, /* This machine could not grade someone. */
    BATCH_STOPPED
};

#endif
