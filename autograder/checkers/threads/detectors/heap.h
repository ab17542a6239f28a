/* The program's heap. No memory is reused within a schedule, so a race is never between two owners
 * of the same bytes, and any use after free is seen. */
#ifndef LABKIT_HEAP_H
#define LABKIT_HEAP_H

#include "checkers/core/blocks.h"
#include "checkers/threads/model/model.h"

void heap_prepare(void);

/* Ends the schedule if the access is to freed memory, or lies outside its block. */
void heap_check(const void *address, size_t size, const char *verb, struct site site);

/* From now on, lays blocks out as glibc does: one thread's lie end to end, with 8 bytes or more
 * between them. The next, and any that follows another thread's, starts `offset` bytes after a
 * multiple of 64 if its alignment allows. */
void heap_pack(size_t offset);

/* Whether the bytes are on the heap and still hold what malloc filled them with. */
bool heap_is_untouched(const void *address, size_t size);

#endif
