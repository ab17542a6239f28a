/* Inputs whose answer is known, so that no test has to hold a way to find it. */
#ifndef PLANTED_H
#define PLANTED_H

#include "check.h"
#include "count.h"
#include "generator.h"

#include <stdlib.h>

enum {
    WANTED = 7
};

struct planted {
    int *values; /* For the caller to free. */
    long count;
};

/* WANTED is first, last, and just past the end, so a loop that is off by one miscounts. */
static inline struct planted plant(long length)
{
    struct generator numbers = {check_seed()};
    struct planted planted = {malloc((size_t)(length + 1) * sizeof(int)), 0};
    CHECK(planted.values, "The test ran out of memory.");
    for (long i = 0; i < length; i++) {
        const int planting = i == 0 || i == length - 1 || generator_below(&numbers, 3) == 0;
        planted.values[i] = planting ? WANTED : WANTED + 1 + (int)generator_below(&numbers, 99);
        planted.count += planting;
    }
    planted.values[length] = WANTED;
    return planted;
}

#endif
