/* What g++ made of a file: its functions and variables, and the names that each function uses. This
 * knows which overload a call means, and which variable a name does, where tokens cannot. */
#ifndef LABKIT_CUDA_ASSEMBLY_H
#define LABKIT_CUDA_ASSEMBLY_H

#include <stdbool.h>
#include <stddef.h>

/* The filter leaves notes in the code, as assembly comments. Each has a kind and two numbers. */
#define NOTE(kind) "asm(\"/* labkit " kind " %%c0 %%c1 */\" :: \"i\"(long(%s)), \"i\"(long(%s)));"

struct note {
    const char *kind;
    long first;
    long second;
};

/* g++ starts each run of straight-line code with a call of this. */
#define STEP_HOOK "__sanitizer_cov_trace_pc"

struct position {
    const char *file;
    long line;
};

struct reference {
    const char *name;
    struct position at;
    bool is_call;
    long step; /* Where in the text STEP_HOOK was last named before it, or 0. */
};

struct symbol {
    const char *name; /* Mangled. */
    const char *alias_of;
    bool is_function;
    bool is_writable;
    struct position at; /* Of a function. */
    struct reference *references;
    size_t reference_count;
    struct note *notes;
    size_t note_count;
    size_t visit; /* For whoever walks the calls. */
};

struct assembly {
    struct symbol *symbols;
    size_t count;
};

/* Cuts the text into pieces, to which the result points. */
struct assembly assembly_read(char *text);

/* NULL if it is defined elsewhere. */
struct symbol *assembly_find(const struct assembly *assembly, const char *name);

#endif
