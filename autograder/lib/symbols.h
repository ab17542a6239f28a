/* The global names in ELF object files. */
#ifndef LABKIT_SYMBOLS_H
#define LABKIT_SYMBOLS_H

#include "names.h"

/* Starts as {0}. A name comes once for each object that has it, in the objects' own order. */
struct symbols {
    struct names needed;  /* Used, and not defined in that object. */
    struct names defined; /* Weak ones too. */
};

/* Adds an object's names. False if it cannot be read, or is not a whole one for this machine. */
bool symbols_read(struct symbols *symbols, const char *object);

/* The same, but a failure ends the program. */
void symbols_add(struct symbols *symbols, const char *object);
void symbols_free(struct symbols *symbols);

#endif
