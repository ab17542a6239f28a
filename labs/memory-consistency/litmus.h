/* Litmus tests: tiny parallel programs, and the outcomes in which they end. */
#ifndef LITMUS_H
#define LITMUS_H

#include <stdbool.h>

enum {
    MOST_CORES = 4,
    MOST_INSTRUCTIONS = 10, /* On one core. */
    MOST_STORES = 5,        /* On one core. */
    LOCATIONS = 4,          /* Written x, y, z and w. */
    REGISTERS = 8,          /* Written r0 to r7. No two loads of a program use the same one. */
    ANY = -1
};

/* From the strictest to the weakest. machine.h has their rules. */
enum model {
    SC,
    TSO,
    PSO,
    MODELS
};

enum operation {
    STORE, /* x=1 */
    LOAD,  /* r0=x */
    FENCE
};

struct instruction {
    enum operation operation;
    int location; /* Of a store or a load. */
    int value;    /* Of a store: 1 to 9. */
    int target;   /* Of a load: its register. */
};

/* Core c runs code[c][0] to code[c][length[c] - 1]. All memory and registers start at 0. */
struct program {
    int cores;
    int length[MOST_CORES];
    struct instruction code[MOST_CORES][MOST_INSTRUCTIONS];
};

/* What is left when every core has finished and every store has reached memory. As a pattern to
 * look for, it may hold ANY in place of a value. */
struct outcome {
    int registers[REGISTERS];
    int memory[LOCATIONS];
};

static inline bool outcome_fits(const struct outcome *outcome, const struct outcome *pattern)
{
    for (int i = 0; i < REGISTERS; i++)
        if (pattern->registers[i] != ANY && pattern->registers[i] != outcome->registers[i])
            return false;
    for (int i = 0; i < LOCATIONS; i++)
        if (pattern->memory[i] != ANY && pattern->memory[i] != outcome->memory[i])
            return false;
    return true;
}

#endif
