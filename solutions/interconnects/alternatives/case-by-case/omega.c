/* Task 5. The Omega network, with clashes found one stage at a time. */
#include "omega.h"

int omega_switches(int bits)
{
    return bits << (bits - 1);
}

int crossbar_points(int bits)
{
    return 1 << (2 * bits);
}

int omega_shuffle(int bits, int wire)
{
    const int half = 1 << (bits - 1);
    return wire < half ? 2 * wire : 2 * (wire - half) + 1;
}

void omega_route(int bits, int source, int destination, int *wires)
{
    const int tag = source ^ destination;
    int wire = source;
    for (int stage = 0; stage < bits; stage++) {
        wire = omega_shuffle(bits, wire) ^ ((tag >> (bits - 1 - stage)) & 1);
        wires[stage] = wire;
    }
}

bool omega_blocks(int bits, const int *destination, struct clash *clash)
{
    const int inputs = 1 << bits;
    for (int stage = bits - 1; stage >= 0; stage--) {
        int user[MOST_WIRES];
        for (int wire = 0; wire < inputs; wire++)
            user[wire] = IDLE;
        for (int input = 0; input < inputs; input++) {
            if (destination[input] == IDLE)
                continue;
            int wires[MOST_BITS] = {0};
            omega_route(bits, input, destination[input], wires);
            if (user[wires[stage]] != IDLE) {
                *clash = (struct clash){input, user[wires[stage]], stage, wires[stage]};
                return true;
            }
            user[wires[stage]] = input;
        }
    }
    return false;
}
