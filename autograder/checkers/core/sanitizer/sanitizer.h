/* The runtime of the compiler's address and undefined-behaviour instrumentation. The compilers' own
 * runtimes cannot share a program with a checker, and do not start on every kernel. */
#ifndef LABKIT_SANITIZER_H
#define LABKIT_SANITIZER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Raises a fault if any of the bytes is outside its variable or block, or has been freed. `caller`
 * is the return address of the call. A test's own calls are not checked. */
void sanitizer_check(const void *address, size_t size, bool stores, const void *caller);

struct variable {
    const char *name; /* More than the name may follow it. NULL if there is no variable. */
    uintptr_t start;
    size_t size;
};

/* The local variable that holds the address, if its frame is small. */
struct variable sanitizer_find_local(uintptr_t address);

/* The line reads what was never set. That is harmless in a copy, so it only becomes a note. */
void sanitizer_note_unset(const void *caller);

/* The line lets such a value decide what it does. `verb` is as in "compares". */
_Noreturn void sanitizer_raise_unset(const char *verb, const void *caller);

/* If set, it is given the two sides of each comparison of integers. */
extern void (*sanitizer_on_compare)(uint64_t left, uint64_t right);

#endif
