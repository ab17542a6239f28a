/* The modelled time of copies and launches, for streams.h. */
#ifndef LABKIT_CUDA_ENGINES_H
#define LABKIT_CUDA_ENGINES_H

#include "queues.h"

/* Sets its start and end: the first gap on its engine, from `ready` on, that is long enough. */
void engines_schedule(struct operation *operation, double ready);

/* A kernel has used pinned or managed memory. */
void engines_note_host_access(void);

#endif
