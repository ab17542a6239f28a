/* Keeping some elements of an array, with no gaps between them. See warps.h too. */
#ifndef COMPACT_H
#define COMPACT_H

#include "warps.h"

static const long INTS_FOR_AN_ATOMIC = 16;

/* Copies the elements of in that are above limit to the start of out, in any order, and sets *count
 * to their number. out has room for n, and the rest of it stays as it was. The elements and
 * limit may be any ints.
 *
 * Its loads are lean. On a large array it makes at most one atomic call for every
 * INTS_FOR_AN_ATOMIC elements of in, counting those on shared memory. */
void compact(const int *in, int *out, unsigned *count, size_t n, int limit);

#endif
