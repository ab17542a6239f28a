/* Reads litmus tests from text, for the tests and the benchmark. Text that is wrong is a fault of
 * the caller, and ends the program. */
#ifndef NOTATION_H
#define NOTATION_H

#include "litmus.h"

#include <assert.h>
#include <string.h>

static const char LOCATION_NAMES[] = "xyzw";
static const char *const MODEL_NAMES[MODELS] = {"SC", "TSO", "PSO"};

static inline const char *next_word(const char *text)
{
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

static inline int read_location(char name)
{
    const char *found = memchr(LOCATION_NAMES, name, LOCATIONS);
    assert(found);
    return (int)(found - LOCATION_NAMES);
}

static inline int read_digit(char digit, int limit)
{
    assert(digit >= '0' && digit < '0' + limit);
    return digit - '0';
}

static inline struct instruction read_instruction(const char *word)
{
    if (word[0] == 'f')
        return (struct instruction){.operation = FENCE};
    if (word[0] == 'r')
        return (struct instruction){LOAD, read_location(word[3]), 0,
                                    read_digit(word[1], REGISTERS)};
    return (struct instruction){STORE, read_location(word[0]), read_digit(word[2], 10), 0};
}

/* Reads "x=1 fence r0=y | y=1 r1=x", where a bar starts the next core. */
static inline struct program read_program(const char *text)
{
    struct program program = {.cores = 1};
    for (; *text; text = next_word(text)) {
        if (*text == '|') {
            program.cores++;
            continue;
        }
        const int core = program.cores - 1;
        assert(core < MOST_CORES && program.length[core] < MOST_INSTRUCTIONS);
        program.code[core][program.length[core]++] = read_instruction(text);
    }
    return program;
}

/* Reads "r0=0 x=2". What is left out may be ANY. */
static inline struct outcome read_pattern(const char *text)
{
    struct outcome pattern;
    for (int i = 0; i < REGISTERS; i++)
        pattern.registers[i] = ANY;
    for (int i = 0; i < LOCATIONS; i++)
        pattern.memory[i] = ANY;
    for (; *text; text = next_word(text)) {
        if (*text == 'r')
            pattern.registers[read_digit(text[1], REGISTERS)] = read_digit(text[3], 10);
        else
            pattern.memory[read_location(text[0])] = read_digit(text[2], 10);
    }
    return pattern;
}

#endif
