/* Task 6, a stretch. The butterfly and baseline networks, by arithmetic on places in a block. */
#include "wiring.h"

int butterfly_wire(int bits, int gap, int wire)
{
    const int half = 1 << (bits - gap - 1);
    const int place = wire % (2 * half);
    if (place < half && place % 2 == 1)
        return wire + half - 1;
    if (place >= half && place % 2 == 0)
        return wire - half + 1;
    return wire;
}

int baseline_wire(int bits, int gap, int wire)
{
    const int half = 1 << (bits - gap - 1);
    const int place = wire % (2 * half);
    return wire - place + place / 2 + place % 2 * half;
}
