/* Hands the program's loads and stores to the detectors. */
#ifndef LABKIT_THREADS_ACCESSES_H
#define LABKIT_THREADS_ACCESSES_H

#include "checkers/threads/detectors/races.h"

void accesses_check(const void *address, size_t size, unsigned access, struct site site);

/* The same, and all else that a plain access needs. Only student code's are checked. */
void accesses_check_plain(const void *address, size_t size, unsigned access,
                          const void *return_address);

#endif
