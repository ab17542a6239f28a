/* How UndefinedBehaviorSanitizer's instrumentation describes a check that has failed. */
#ifndef LABKIT_UNDEFINED_H
#define LABKIT_UNDEFINED_H

#include <stdint.h>

struct type {
    uint16_t kind;
    uint16_t details; /* For an integer, the lowest bit says that it is signed. */
    char name[];
};

struct location {
    const char *file;
    uint32_t line;
    uint32_t column;
};

struct index_check {
    struct location location;
    const struct type *array;
    const struct type *index;
};

struct overflow_check {
    struct location location;
    const struct type *type;
};

static inline unsigned bits_of(const struct type *type)
{
    return 1U << (type->details >> 1);
}

static inline long value_of(const struct type *type, uintptr_t bits)
{
    const unsigned spare = bits_of(type) < 64 ? 64 - bits_of(type) : 0;
    return type->details & 1 ? (long)(bits << spare) >> spare : (long)bits;
}

#endif
