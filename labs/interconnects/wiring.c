/* Task 6, a stretch. The wiring of the butterfly and baseline networks. */
#include "wiring.h"

int butterfly_wire(int bits, int gap, int wire)
{
    /* TODO(task 6), part 1 of 2: which bit says odd or even, and which says first half or
     * second? */
    (void)bits, (void)gap, (void)wire;
    return -1;
}

int baseline_wire(int bits, int gap, int wire)
{
    /* TODO(task 6), part 2 of 2: compare this with the perfect shuffle. */
    (void)bits, (void)gap, (void)wire;
    return -1;
}
