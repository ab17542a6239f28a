/* Task 6, a stretch. The wiring of the butterfly and baseline networks. */
#include "wiring.h"

/* Swaps the lowest bit with the one that picks a half of the block. */
int butterfly_wire(int bits, int gap, int wire)
{
    const int half = 1 << (bits - 1 - gap);
    const int odd = wire & 1;
    const int in_second_half = (wire & half) != 0;
    return odd == in_second_half ? wire : wire ^ half ^ 1;
}

/* Undoes a perfect shuffle of the block. */
int baseline_wire(int bits, int gap, int wire)
{
    const int half = 1 << (bits - 1 - gap);
    const int place = wire % (2 * half);
    return wire - place + place % 2 * half + place / 2;
}
