/* Seeded pseudo-random numbers (the SplitMix64 algorithm): one seed gives the same numbers on every
 * machine. Start one with `struct generator numbers = {check_seed()};`, and keep it to one thread.
 */
#ifndef LABKIT_GENERATOR_H
#define LABKIT_GENERATOR_H

#include <stdint.h>

struct generator {
    uint64_t state;
};

/* Scrambles value, so that values close together give results far apart. */
static inline uint64_t generator_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint64_t generator_next(struct generator *generator)
{
    generator->state += 0x9e3779b97f4a7c15U;
    return generator_mix(generator->state);
}

/* A number from 0 to limit - 1. limit is at least 1. */
static inline uint32_t generator_below(struct generator *generator, uint32_t limit)
{
    return (uint32_t)(((generator_next(generator) >> 32) * limit) >> 32);
}

#endif
