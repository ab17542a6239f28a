/* Reaches the wrap of a ticket or an index, without making 2^32 calls. For a test under
 * CHECKER(threads) or CHECKER(memory). */
#ifndef LABKIT_COUNTERS_H
#define LABKIT_COUNTERS_H

#include <stdbool.h>

enum {
    COUNTERS_ROUNDS = 4
};

/* `round` uses a new object on the calling thread, leaves it idle, and returns whether it worked.
 * If each round adds the same amounts to student code's memory and changes nothing else, this sets
 * that memory as more and more rounds would have left it. Shortly before each number at which a
 * counter may wrap, it calls `test`, with the number of rounds so far. That must make the calls of
 * COUNTERS_ROUNDS rounds, in a harder order, and leave the object idle.
 *
 * It stops after 2^32 rounds, at the first wrap, or as soon as the object does anything else, so a
 * 64-bit counter never wraps and an object without counters is never touched. Afterwards, only
 * destroy the object. */
void counters_run_ahead(bool (*round)(void *object), void (*test)(void *object, long rounds),
                        void *object);

#endif
