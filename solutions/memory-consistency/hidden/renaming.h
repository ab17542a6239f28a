/* A program under other names: its locations, values and registers are each shuffled. It tests the
 * very rules that the original does, but a table of the original's results is of no use. */
#ifndef RENAMING_H
#define RENAMING_H

#include "tests/programs.h"

enum {
    VALUES = 10 /* 0, which keeps its name, and those that a store may have. */
};

static inline void shuffle_names(struct generator *numbers, int *names, int first, int count)
{
    for (int i = first; i < count; i++) {
        const int place = first + any_below(numbers, i - first + 1);
        names[i] = names[place];
        names[place] = i;
    }
}

static inline struct program renamed(struct generator *numbers, struct program program)
{
    int locations[LOCATIONS] = {0};
    int values[VALUES] = {0};
    int registers[REGISTERS] = {0};
    shuffle_names(numbers, locations, 0, LOCATIONS);
    shuffle_names(numbers, values, 1, VALUES);
    shuffle_names(numbers, registers, 0, REGISTERS);
    for (int core = 0; core < program.cores; core++) {
        for (int i = 0; i < program.length[core]; i++) {
            struct instruction *next = &program.code[core][i];
            if (next->operation == STORE)
                *next =
                    (struct instruction){STORE, locations[next->location], values[next->value], 0};
            else if (next->operation == LOAD)
                *next = (struct instruction){LOAD, locations[next->location], 0,
                                             registers[next->target]};
        }
    }
    return program;
}

#endif
