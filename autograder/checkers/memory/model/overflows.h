/* Finds a counter that is bound to overflow, without waiting for 2^32 rounds of its loop. */
#ifndef LABKIT_OVERFLOWS_H
#define LABKIT_OVERFLOWS_H

#include "checkers/core/sites.h"

/* Hears of each write that is counted, just before it is made. */
void overflows_write(const void *address, size_t size, struct site site);

#endif
