/* What it costs to keep caches coherent, by snooping and with a directory.
 *
 * Each core has a cache, which starts empty and never runs out of room. It holds a line Modified
 * (the only copy), Shared (a copy to read), or not at all. A read of a line that it holds is a hit,
 * and so is a write to a Modified one. A hit sends nothing and changes nothing. The rest are
 * misses:
 *
 *            The core's copy becomes    Other caches that must act
 *   read     Shared                     a Modified copy becomes Shared
 *   write    Modified                   every copy is dropped
 *
 * Under snooping, a miss sends 1 message to each other core. If the core had no copy, 1 more brings
 * the data.
 *
 * With a directory, a miss sends 1 request to it and gets 1 reply. Each other cache that must act
 * costs 2 more: an order and its answer. */
#ifndef COHERENCE_H
#define COHERENCE_H

#include <stdbool.h>

enum {
    MOST_CACHES = 64,
    LINES = 64
};

struct access {
    int core; /* Below the number of cores. */
    int line; /* Below LINES. */
    bool writes;
};

struct traffic {
    long misses;
    long snooping;  /* Messages. */
    long directory; /* Messages. */
};

/* The totals for `count` accesses (0 or more), made in turn on 1 to MOST_CACHES cores. */
struct traffic coherence_count(int cores, const struct access *accesses, int count);

#endif
