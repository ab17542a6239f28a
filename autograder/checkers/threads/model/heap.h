/* The program's heap. No memory is reused within a schedule, so a race is never between two owners
 * of the same bytes, and any use after free is seen. */
#ifndef LABKIT_HEAP_H
#define LABKIT_HEAP_H

#include "model.h"

void heap_prepare(void);

/* Ends the schedule if the access is to freed memory, or lies outside its block. */
void heap_check(const void *address, size_t size, const char *verb, struct site site);

/* Where the oldest live block of student code was allocated, or NULL. */
const struct site *heap_first_leak(void);

/* Whether the bytes are on the heap and still hold what malloc filled them with. */
bool heap_is_untouched(const void *address, size_t size);

#endif
