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

/* A number from least to most, both included. */
static inline int generator_between(struct generator *generator, int least, int most)
{
    return least + (int)generator_below(generator, (uint32_t)(most - least + 1));
}

/* Fills values with the numbers from 0 to count - 1, in a random order. */
static inline void generator_permutation(struct generator *generator, int *values, int count)
{
    for (int i = 0; i < count; i++) {
        const int other = generator_between(generator, 0, i);
        values[i] = i;
        values[i] = values[other];
        values[other] = i;
    }
}

#endif
