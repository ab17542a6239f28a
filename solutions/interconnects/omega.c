/* Task 5. The Omega network. */
#include "omega.h"

int omega_switches(int bits)
{
    return bits * (1 << bits) / 2;
}

int crossbar_points(int bits)
{
    return (1 << bits) * (1 << bits);
}

/* Interleaving the halves rotates a wire's number left by one bit. */
int omega_shuffle(int bits, int wire)
{
    return (wire << 1 | wire >> (bits - 1)) & ((1 << bits) - 1);
}

/* The shuffles bring each bit of the source to the lowest place in turn, highest first. Crossing
 * flips that bit, and the tag says which bits need it. */
void omega_route(int bits, int source, int destination, int *wires)
{
    const int tag = source ^ destination;
    int wire = source;
    for (int stage = 0; stage < bits; stage++) {
        const int crosses = tag >> (bits - 1 - stage) & 1;
        wire = omega_shuffle(bits, wire) ^ crosses;
        wires[stage] = wire;
    }
}

bool omega_blocks(int bits, const int *destination, struct clash *clash)
{
    const int inputs = 1 << bits;
    int user[MOST_BITS][MOST_WIRES];
    for (int stage = 0; stage < bits; stage++)
        for (int wire = 0; wire < inputs; wire++)
            user[stage][wire] = IDLE;

    for (int source = 0; source < inputs; source++) {
        if (destination[source] == IDLE)
            continue;
        int wires[MOST_BITS];
        omega_route(bits, source, destination[source], wires);
        for (int stage = 0; stage < bits; stage++) {
            const int wire = wires[stage];
            if (user[stage][wire] != IDLE) {
                *clash = (struct clash){user[stage][wire], source, stage, wire};
                return true;
            }
            user[stage][wire] = source;
        }
    }
    return false;
}
