/* A list of strings. */
#include "names.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void names_add(struct names *names, const char *format, ...)
{
    names->items = resize_array(names->items, names->count + 2, sizeof *names->items);
    va_list values;
    va_start(values, format);
    const int length = vasprintf(&names->items[names->count++], format, values);
    va_end(values);
    if (length < 0)
        errx(2, "out of memory");
    names->items[names->count] = NULL;
}

void names_add_all(struct names *names, char *const *strings)
{
    for (; strings && *strings; strings++)
        names_add(names, "%s", *strings);
}

void names_split(struct names *names, const char *string, const char *separators)
{
    while (*(string += strspn(string, separators))) {
        const size_t length = strcspn(string, separators);
        names_add(names, "%.*s", (int)length, string);
        string += length;
    }
}

bool names_hold(const struct names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

void names_join(struct text *text, const struct names *names, const char *separator)
{
    for (size_t i = 0; i < names->count; i++)
        text_printf(text, "%s%s", i > 0 ? separator : "", names->items[i]);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void names_sort(struct names *names)
{
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
}

void names_free(struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    *names = (struct names){0};
}
