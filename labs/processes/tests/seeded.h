/* Seeded sizes and parameters. */
#ifndef SEEDED_H
#define SEEDED_H

#include "check.h"
#include "generator.h"

/* The next seeded number from least to most. Only the test's own process and thread may call it. */
static inline long between(long least, long most)
{
    static uint64_t drawn;
    const uint64_t bits = generator_mix(generator_mix(check_seed()) - ++drawn);
    return least + (long)(bits % (uint64_t)(most - least + 1));
}

#endif
