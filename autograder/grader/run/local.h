/* Runs a batch on this machine. */
#ifndef LABKIT_LOCAL_H
#define LABKIT_LOCAL_H

#include "batch.h"

/* Says why, if it does not end with BATCH_DONE. */
enum batch_end local_run(struct batch batch);

#endif
