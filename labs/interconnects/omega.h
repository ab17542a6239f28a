/* The Omega network, which joins n = 2^bits inputs to n outputs. bits is from 1 to MOST_BITS.
 *
 * n wires, numbered from 0, run through `bits` stages, numbered from 0. A stage is a perfect
 * shuffle and then a column of switches. Switch j takes wires 2j and 2j + 1, and either passes them
 * straight on or crosses them. */
#ifndef OMEGA_H
#define OMEGA_H

#include <stdbool.h>

enum {
    MOST_BITS = 10,
    MOST_WIRES = 1 << MOST_BITS,
    IDLE = -1
};

/* The switches in this network, and the crosspoints in a crossbar for the same n. */
int omega_switches(int bits);
int crossbar_points(int bits);

/* Where the shuffle takes a wire. It cuts the wires into two halves, like a pack of cards, and
 * interleaves them, with wire 0 still first. For n = 8, the new order is 0 4 1 5 2 6 3 7. */
int omega_shuffle(int bits, int wire);

/* Sets wires[s] to the wire on which a message leaves the switches of stage s, for each stage. The
 * last is its destination. */
void omega_route(int bits, int source, int destination, int *wires);

/* The messages from two different inputs, in either order, both leave `stage` on `wire`. */
struct clash {
    int first;
    int second;
    int stage;
    int wire;
};

/* Each input i sends to output destination[i] at the same moment, unless that is IDLE. No output
 * is named twice. Returns whether two messages need the same wire out of the same stage, and if
 * so, sets *clash to any such case. */
bool omega_blocks(int bits, const int *destination, struct clash *clash);

#endif
