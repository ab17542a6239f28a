/* The old contents of the global memory that a launch has stored to, so that it can start again. */
#ifndef LABKIT_CUDA_UNDO_H
#define LABKIT_CUDA_UNDO_H

#include <stddef.h>
#include <stdint.h>

/* Comes before the store. */
void undo_record(uintptr_t address, size_t size);

/* Each empties the log. */
void undo_stores(void);
void undo_forget(void);

#endif
