/* Task 5, a stretch: counting coherence messages. Both schemes go through the same states, so one
 * pass serves both. */
#include "coherence.h"

/* In rising order of what a core may do. */
enum copy {
    INVALID,
    SHARED,
    MODIFIED
};

/* Lowers every other core's copy to at most `limit`, and returns how many had to act. */
static long demote_others(enum copy *copies, int cores, int asker, enum copy limit)
{
    long acted = 0;
    for (int core = 0; core < cores; core++) {
        if (core != asker && copies[core] > limit) {
            copies[core] = limit;
            acted++;
        }
    }
    return acted;
}

struct traffic coherence_count(int cores, const struct access *accesses, int count)
{
    enum copy lines[LINES][MOST_CACHES] = {{INVALID}};
    struct traffic traffic = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        const struct access access = accesses[i];
        enum copy *copies = lines[access.line];
        const enum copy needed = access.writes ? MODIFIED : SHARED;
        if (copies[access.core] >= needed)
            continue;
        const long acted =
            demote_others(copies, cores, access.core, access.writes ? INVALID : SHARED);
        traffic.misses++;
        traffic.snooping += cores - 1 + (copies[access.core] == INVALID);
        traffic.directory += 2 + 2 * acted;
        copies[access.core] = needed;
    }
    return traffic;
}
