/* Small helpers that the tests and benchmarks of several labs share. */
#ifndef LABKIT_HELPERS_H
#define LABKIT_HELPERS_H

#include "check.h"

#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The number of elements in an array, as an int. */
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static inline long divide_up(long count, long parts)
{
    return (count + parts - 1) / parts;
}

/* Comparing real numbers. They may differ by 1e-5 of the expected value, plus this much. A lab that
 * needs another figure defines it before it includes this file. */
#ifndef ABSOLUTE_TOLERANCE
#define ABSOLUTE_TOLERANCE 1e-9
#endif

/* NAN and INFINITY are near only to themselves. */
static inline bool near(double got, double expected)
{
    if (!isfinite(expected))
        return isnan(expected) ? isnan(got) : got == expected;
    return fabs(got - expected) <= 1e-5 * fabs(expected) + ABSOLUTE_TOLERANCE;
}

/* remark is a line of advice. */
#define CHECK_NEAR(what, got, expected, remark)                                                    \
    CHECK(near(got, expected), "Expected %s to be %.7g, got %.7g.\n%s", what, (double)(expected),  \
          got, remark)

/* Poisoned buffers. An output starts with a value that no correct answer has, so that a test can
 * tell which elements were never written. */
#define POISON_BYTE 0x5a
#define POISON_INT 0x5a5a5a5a
#define POISON_LONG 0x5a5a5a5a5a5a5a5aL

/* Exactly count items, so that a checker reports any access past the end. The caller frees it. */
static inline void *poisoned_array(int count, size_t size)
{
    void *array = malloc(count > 0 ? (size_t)count * size : 1);
    CHECK(array, "The test ran out of memory.");
    return memset(array, POISON_BYTE, (size_t)count * size);
}

/* The same, filled with NAN, which spreads to every result that is computed from it. */
static inline double *poisoned_doubles(int count)
{
    double *values = (double *)poisoned_array(count, sizeof *values);
    for (int i = 0; i < count; i++)
        values[i] = NAN;
    return values;
}

/* Building a message. Start with `struct string string = {""};`. Text that does not fit is cut. */
struct string {
    char text[2048];
};

__attribute__((format(printf, 2, 3))) static inline void string_add(struct string *string,
                                                                    const char *format, ...)
{
    const size_t used = strlen(string->text);
    va_list values;
    va_start(values, format);
    vsnprintf(string->text + used, sizeof string->text - used, format, values);
    va_end(values);
}

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
