/* A list of strings. */
#ifndef LABKIT_NAMES_H
#define LABKIT_NAMES_H

#include "text.h"

/* It owns its strings. It starts as {0}, and once added to ends with NULL, as argv does. */
struct names {
    char **items;
    size_t count;
};

void names_add(struct names *names, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds each string of an array that ends with NULL. The array may be NULL. */
void names_add_all(struct names *names, char *const *strings);

/* Adds the pieces of `string` between any of the separators, but for empty ones. */
void names_split(struct names *names, const char *string, const char *separators);

bool names_hold(const struct names *names, const char *name);

/* Adds them, with the separator between. */
void names_join(struct text *text, const struct names *names, const char *separator);

/* In byte order. */
void names_sort(struct names *names);
void names_free(struct names *names);

#endif
