/* Address space for a checker's stacks, heaps and tables. */
#ifndef LABKIT_RESERVE_H
#define LABKIT_RESERVE_H

#include <stddef.h>

/* Zeroed memory that costs nothing until it is touched. munmap gives it back. Exits 2 if the
 * machine refuses. */
void *reserve_memory(size_t bytes);

/* The same, with unmapped addresses after it, up to `room` bytes in all. */
void *reserve_with_room(size_t bytes, size_t room);

/* The same for what only some tests need: at `start`, which lies in such room, or anywhere if that
 * is NULL. If the machine refuses, the test is not run. */
void *reserve_for_test(void *start, size_t bytes);

#endif
