/* Shared memory: what each block has, and how much a launch may have. */
#ifndef LABKIT_CUDA_SHARED_H
#define LABKIT_CUDA_SHARED_H

#include "regions.h"

void shared_begin_launch(void);
void shared_begin_block(void);

/* Counts a static variable as part of this launch's blocks. */
void shared_use(struct region *region);

/* For each block of this launch, so far. */
size_t shared_bytes(void);

/* The dynamic bytes that a kernel may be launched with. */
void shared_allow(const void *kernel, size_t bytes);
size_t shared_allowed(const void *kernel);

#endif
