/* For checkers that replace library functions, or watch a program's loads and stores through
 * -fsanitize=thread. */
#ifndef LABKIT_HOOKS_H
#define LABKIT_HOOKS_H

#include <stdbool.h>
#include <string.h>

/* Gives a function that only the compiled program calls its prototype. */
#define HOOK(type, name, ...)                                                                      \
    type name(__VA_ARGS__);                                                                        \
    type name(__VA_ARGS__)

/* Defines a checker's version of a library function. The compile driver points the checked code's
 * calls at it. */
#define REPLACE(type, name, ...)                                                                   \
    __typeof__(name) wrapped_##name;                                                               \
    type wrapped_##name(__VA_ARGS__)

#define SAME_HOOK(name, as) __typeof__(as)(name) __attribute__((alias(#as)))

#define SIZED_HOOK(name, size, access, stores)                                                     \
    HOOK(void, __tsan_##name##size, const void *address)                                           \
    {                                                                                              \
        access(address, size, stores);                                                             \
    }

#define SIZED_HOOKS(size, access)                                                                  \
    SIZED_HOOK(read, size, access, false)                                                          \
    SIZED_HOOK(write, size, access, true)                                                          \
    SIZED_HOOK(unaligned_read, size, access, false)                                                \
    SIZED_HOOK(unaligned_write, size, access, true)

/* Defines the hooks of gcc and clang for plain accesses. `access(address, size, stores)` is a
 * macro, so that it can take the hook's own return address. */
#define LOAD_STORE_HOOKS(access)                                                                   \
    SIZED_HOOKS(1, access)                                                                         \
    SIZED_HOOKS(2, access)                                                                         \
    SIZED_HOOKS(4, access)                                                                         \
    SIZED_HOOKS(8, access)                                                                         \
    SIZED_HOOKS(16, access)                                                                        \
    HOOK(void, __tsan_read_range, const void *address, size_t size)                                \
    {                                                                                              \
        access(address, size, false);                                                              \
    }                                                                                              \
    HOOK(void, __tsan_write_range, const void *address, size_t size)                               \
    {                                                                                              \
        access(address, size, true);                                                               \
    }                                                                                              \
    HOOK(void, __tsan_init, void)                                                                  \
    {                                                                                              \
    }

#endif
