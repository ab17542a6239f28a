/* Zeroed memory for the model's own use, which lasts until the schedule ends. */
#ifndef LABKIT_SCRATCH_H
#define LABKIT_SCRATCH_H

#include <stdalign.h>
#include <stddef.h>

void scratch_prepare(void);

void *scratch_allocate(size_t bytes, size_t alignment);
#define SCRATCH_ARRAY(type, count) ((type *)scratch_allocate((count) * sizeof(type), alignof(type)))
#define SCRATCH(type) SCRATCH_ARRAY(type, 1)

#endif
