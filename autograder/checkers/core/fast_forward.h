/* Moves a huge loop on to where a 32-bit index would wrap, which would take minutes to reach.
 * Results mean nothing from then on, so every fault is excused but an overflow or that wrap. */
#ifndef LABKIT_FAST_FORWARD_H
#define LABKIT_FAST_FORWARD_H

#include <stdbool.h>
#include <stdint.h>

/* Hears of each comparison of the checked code's. `frame` is where that code's stack ends. */
void fast_forward_observe(uint64_t left, uint64_t right, const void *caller, void *frame);

/* False if no such loop is running, or it has had its turn. Otherwise `finish` ends the test,
 * unless the index is too narrow. */
bool fast_forward_start(void (*finish)(void));

#endif
