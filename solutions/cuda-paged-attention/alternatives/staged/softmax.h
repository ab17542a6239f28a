/* No shuffles: a thread block copies each block of the cache to shared memory, and serves all the
 * heads of a group from there. Every sequence is cut into the same number of parts. A part's result
 * is already divided, and comes with the logarithm of its total. */
#ifndef SOFTMAX_H
#define SOFTMAX_H

#include "attention.h"

static const int PARTS = 12;

struct part {
    float means[HEAD_SIZE];
    float log_total;
};

/* In paged.cu. With one part, it writes d.out itself. */
void attend_in_parts(struct decode d, int parts);

#endif
