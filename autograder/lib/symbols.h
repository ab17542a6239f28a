/* The names in ELF files. */
#ifndef LABKIT_SYMBOLS_H
#define LABKIT_SYMBOLS_H

#include "names.h"

#include <link.h>

/* A file's whole table, mapped into memory. Its local names come first. */
struct symbol_table {
    const ElfW(Sym) * entries;
    size_t count;
    size_t local_count;
    const char *strings;
    char *file;
    size_t size;
};

/* False if the file cannot be read, or is not a whole one for this machine. It takes no heap. */
bool symbols_open(struct symbol_table *table, const char *path);

/* Starts as {0}. A name comes once for each object that has it, in the objects' own order. */
struct symbols {
    struct names needed;  /* Used, and not defined in that object. */
    struct names defined; /* Weak ones too. */
};

/* Adds an object's global names. False if symbols_open would be. */
bool symbols_read(struct symbols *symbols, const char *object);

/* The same, but a failure ends the program. */
void symbols_add(struct symbols *symbols, const char *object);
void symbols_free(struct symbols *symbols);

#endif
