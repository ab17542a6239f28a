/* Task 5, a stretch: counting coherence messages, with a set of holders for each line. */
#include "coherence.h"

#include <stdint.h>

struct traffic coherence_count(int cores, const struct access *accesses, int count)
{
    uint64_t holders[LINES] = {0};
    bool modified[LINES] = {false};
    struct traffic total = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        const int line = accesses[i].line;
        const bool writes = accesses[i].writes;
        const uint64_t me = UINT64_C(1) << accesses[i].core;
        const bool held = (holders[line] & me) != 0;
        if (held && (!writes || modified[line]))
            continue;
        total.misses++;
        total.snooping += cores - 1 + !held;
        total.directory += 2;
        if (writes || modified[line])
            total.directory += 2L * __builtin_popcountll(holders[line] & ~me);
        holders[line] = writes ? me : holders[line] | me;
        modified[line] = writes;
    }
    return total;
}
