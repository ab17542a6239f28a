/* Moves each huge loop in turn on to where a 32-bit index would wrap, which would take minutes to
 * reach. Results mean nothing from then on, so every fault is excused but those of such a wrap. */
#ifndef LABKIT_FAST_FORWARD_H
#define LABKIT_FAST_FORWARD_H

#include <stdbool.h>
#include <stdint.h>

/* Hears of each comparison of the checked code's. `frame` is where that code's stack ends. */
void fast_forward_observe(uint64_t left, uint64_t right, const void *caller, void *frame);

/* Each comes before a fault of its kind, and withdraws the excuse if a wrap is the cause. */
void fast_forward_note_overflow(uint32_t left, uint32_t right);
void fast_forward_note_negative_index(void);

/* False if no such loop is running, or this has been called. Otherwise `finish` ends the test,
 * unless the index is too narrow. */
bool fast_forward_start(void (*finish)(void));

#endif
