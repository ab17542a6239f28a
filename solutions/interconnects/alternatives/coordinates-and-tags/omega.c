/* Task 5. Steers by the destination alone, and looks for clashes from the last stage back. */
#include "omega.h"

int omega_switches(int bits)
{
    return bits << (bits - 1);
}

int crossbar_points(int bits)
{
    return 1 << 2 * bits;
}

int omega_shuffle(int bits, int wire)
{
    const int last = (1 << bits) - 1;
    return wire == last ? last : 2 * wire % last;
}

/* A window that slides along the source's bits and on to the destination's. */
static int wire_after(int bits, int stage, int source, int destination)
{
    return ((source << bits | destination) >> (bits - 1 - stage)) % (1 << bits);
}

void omega_route(int bits, int source, int destination, int *wires)
{
    for (int stage = 0; stage < bits; stage++)
        wires[stage] = wire_after(bits, stage, source, destination);
}

bool omega_blocks(int bits, const int *destination, struct clash *clash)
{
    for (int stage = bits - 1; stage >= 0; stage--)
        for (int a = 0; a < 1 << bits; a++) {
            if (destination[a] == IDLE)
                continue;
            const int wire = wire_after(bits, stage, a, destination[a]);
            const int step = 1 << (bits - 1 - stage);
            for (int b = a - step; b >= 0; b -= step)
                if (destination[b] != IDLE && wire_after(bits, stage, b, destination[b]) == wire) {
                    *clash = (struct clash){a, b, stage, wire};
                    return true;
                }
        }
    return false;
}
