/* A parallel sum by processes that send messages. */
#ifndef PIPES_H
#define PIPES_H

#include "series.h"

#include <stdbool.h>
#include <stddef.h>

/* Reads exactly size bytes into buffer, and returns true. Returns false if the end of the file
 * comes first. Any one call of read may give fewer bytes than it was asked for, or return -1 with
 * errno set to EINTR, which means "try again". Any other error ends the program. */
bool read_fully(int descriptor, void *buffer, size_t size);

/* Each worker is a child process, which sends the sum of its block through a pipe. There may be one
 * pipe or many, and any read may be short or interrupted, as above. Stores the whole sum in *sum
 * and returns true, or returns false if a child was killed while computing a term. The rules in
 * series.h apply. */
bool sum_by_pipes(const struct series *series, int workers, long *sum);

#endif
