/* Limiters in words, for the tests and once.cu. */
#ifndef LIMITERS_H
#define LIMITERS_H

#include "occupancy.h"

#include <stdio.h>

struct limiter_names {
    char text[64];
};

static inline struct limiter_names limiter_names(unsigned limiters)
{
    static const char *const names[] = {"threads", "blocks", "registers", "shared memory"};
    struct limiter_names all = {"nothing"};
    size_t length = 0;
    for (unsigned bit = 0; bit < 4; bit++)
        if (limiters & (1U << bit))
            length += (size_t)snprintf(all.text + length, sizeof all.text - length, "%s%s",
                                       length ? " and " : "", names[bit]);
    return all;
}

#endif
