/* What the core knows of the code that is being checked. */
#ifndef LABKIT_CHECKED_CODE_H
#define LABKIT_CHECKED_CODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Fills new blocks. It is also what gcc fills local variables with. */
enum {
    UNSET_BYTE = 0xfe
};
#define UNSET_WORD (UNSET_BYTE * (UINT64_MAX / UINT8_MAX))

/* True in a test, and false where a whole program is checked. */
extern bool checked_under_test;

/* The end of the program's code, from the linker. */
extern char etext[];

/* Whether a call came from the checked code, and not from a test. The rules link a test's object
 * before the checker's, and the checked code after them. */
static inline bool is_checked_code(const void *caller)
{
    return (uintptr_t)caller > (uintptr_t)is_checked_code && (uintptr_t)caller < (uintptr_t)etext;
}

/* The top of the main thread's stack, from the loader. Under an emulator, mappings lie past it. */
extern char *__libc_stack_end;

/* For that thread to call. */
static inline bool is_on_main_stack(const void *address)
{
    return (uintptr_t)address >= (uintptr_t)__builtin_frame_address(0) &&
           (uintptr_t)address < (uintptr_t)__libc_stack_end;
}

/* A static variable, as AddressSanitizer's instrumentation describes it. */
struct global {
    uintptr_t start;
    size_t size;
    size_t size_with_gap;
    const char *name;
    uintptr_t others[4];
};

/* The checked code's static variables and string literals, by file. */
struct globals {
    const struct global *list;
    size_t count;
    const struct globals *next;
};
extern const struct globals *checked_globals;

#endif
