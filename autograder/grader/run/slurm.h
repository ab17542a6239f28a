/* Runs a batch as a Slurm job array. The pending records are copied to a folder under OUT/slurm/,
 * each task runs an ordinary batch on its share of them there, and the grader takes the results
 * back. So a task can be requeued, or outlive its grader, and never touches OUT/results/. */
#ifndef LABKIT_SLURM_H
#define LABKIT_SLURM_H

#include "batch.h"

/* Takes back what the tasks of an earlier grader have finished, and cancels the rest. */
void slurm_collect(const struct plan *plan, const char *out);

/* Submits the array, waits for it, and collects. */
enum batch_end slurm_run(const struct batch *batch);

/* What each task runs. */
enum batch_end slurm_task(const char *folder);

#endif
