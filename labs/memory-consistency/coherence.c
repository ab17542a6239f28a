/* Task 5, a stretch: counting coherence messages. coherence.h has the protocol. */
#include "coherence.h"

struct traffic coherence_count(int cores, const struct access *accesses, int count)
{
    /* TODO(task 5): follow the state of each line in each cache, and charge for each miss. */
    (void)cores;
    (void)accesses;
    (void)count;
    return (struct traffic){0, 0, 0};
}
