/* Seeded litmus programs. */
#ifndef PROGRAMS_H
#define PROGRAMS_H

#include "generator.h"
#include "litmus.h"

static inline int any_below(struct generator *numbers, int limit)
{
    return (int)generator_below(numbers, (uint32_t)limit);
}

/* Two or three cores, and five to seven instructions. Stores come mostly early, and a core tends to
 * move on to another location, since that is when models differ. */
static inline struct program any_program(struct generator *numbers, int locations)
{
    struct program program = {.cores = any_below(numbers, 4) == 0 ? 3 : 2};
    const int total = 5 + any_below(numbers, 3);
    int loads = 0;
    int stores[LOCATIONS] = {0};
    for (int core = 0; core < program.cores; core++) {
        const int length = (total + core) / program.cores;
        int location = any_below(numbers, locations);
        for (int i = 0; i < length; i++) {
            struct instruction *next = &program.code[core][program.length[core]++];
            if (i > 0 && i + 1 < length && any_below(numbers, 8) == 0)
                *next = (struct instruction){.operation = FENCE};
            else if (any_below(numbers, length + 1) > i)
                *next = (struct instruction){STORE, location, ++stores[location], 0};
            else
                *next = (struct instruction){LOAD, location, 0, loads++};
            if (any_below(numbers, 4) != 0)
                location = (location + 1) % locations;
        }
    }
    return program;
}

#endif
