/* Finds two operations, or one and the host, that touch the same byte with nothing to say which is
 * first. races.h does the same within one launch. */
#ifndef LABKIT_CUDA_HAZARDS_H
#define LABKIT_CUDA_HAZARDS_H

#include "races.h"

/* For the running operation, or for the host if there is none. The bytes lie within the region. */
void hazards_access(struct region *region, uintptr_t address, size_t size, enum access access,
                    code_t code);

void hazards_forget(struct region *region);

#endif
