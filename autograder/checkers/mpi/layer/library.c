/* Calls whose state is hidden in the C library. A polling loop that makes one is not going round in
 * circles, even if its own variables come back to the same values. */
#include "checkers/core/hooks.h"
#include "polls.h"

#include <stdio.h>
#include <stdlib.h>

#define CHANGES(type, name, arguments, ...)                                                        \
    HOOK(type, wrapped_##name, __VA_ARGS__)                                                        \
    {                                                                                              \
        polls_note_change();                                                                       \
        return name arguments;                                                                     \
    }

CHANGES(int, rand, (), void)
CHANGES(int, rand_r, (state), unsigned *state)
CHANGES(long, random, (), void)
CHANGES(long, lrand48, (), void)
CHANGES(double, drand48, (), void)
CHANGES(int, getchar, (), void)
CHANGES(int, getc, (file), FILE *file)
CHANGES(int, fgetc, (file), FILE *file)
CHANGES(char *, fgets, (line, size, file), char *line, int size, FILE *file)
CHANGES(size_t, fread, (to, size, count, file), void *to, size_t size, size_t count, FILE *file)
