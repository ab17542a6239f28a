/* Task 5. The Omega network. */
#include "omega.h"

int omega_switches(int bits)
{
    /* TODO(task 5): how many stages, and how many switches in each? */
    (void)bits;
    return -1;
}

int crossbar_points(int bits)
{
    /* TODO(task 5): a crossbar has one wherever an input meets an output. */
    (void)bits;
    return -1;
}

int omega_shuffle(int bits, int wire)
{
    /* TODO(task 5): write some wires in binary, before and after. */
    (void)bits, (void)wire;
    return -1;
}

void omega_route(int bits, int source, int destination, int *wires)
{
    /* TODO(task 5): at each stage, shuffle, then let one bit of the tag set the switch. */
    (void)bits, (void)source, (void)destination, (void)wires;
}

bool omega_blocks(int bits, const int *destination, struct clash *clash)
{
    /* TODO(task 5): route every message, and note who uses which wire. */
    (void)bits, (void)destination, (void)clash;
    return false;
}
