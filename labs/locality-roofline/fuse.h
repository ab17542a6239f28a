/* Task 2. E = D + (A + B) * C, element by element. */
#ifndef FUSE_H
#define FUSE_H

#include <stddef.h>

/* On about 100,000 elements: at most this many L2 misses for each cache line of the five arrays. */
#define FUSE_MISSES_PER_LINE 1.1

/* Sets the first count elements of e, and changes nothing else. count may be 0. No arrays overlap.
 */
void combine(double *e, const double *a, const double *b, const double *c, const double *d,
             size_t count);

#endif
