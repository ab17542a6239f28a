/* Address space for a checker's stacks, heaps and tables. */
#ifndef LABKIT_RESERVE_H
#define LABKIT_RESERVE_H

#include <stddef.h>

/* Zeroed memory that costs nothing until it is touched. munmap gives it back. Exits 2 if the
 * machine refuses. */
void *reserve_memory(size_t bytes);

#endif
