/* Two failures have the same cause if their explanations start with the same word and, in their
 * first paragraphs, name the same lines. Thread names, seeds and tables differ from test to test.
 */
#include "causes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The next "FILE.c:LINE" before end, or NULL. A caller's line, after "(from ", is passed over. So
 * is a test's own line, since one check may serve many functions. */
static const char *next_place(const char *cause, const char *at, const char *end, size_t *length)
{
    for (; at < end; at++) {
        if (at[0] != ':' || !isdigit((unsigned char)at[1]))
            continue;
        const char *start = at;
        while (start > cause && !isspace((unsigned char)start[-1]))
            start--;
        *length = (size_t)(at + 1 - start) + strspn(at + 1, "0123456789");
        const bool is_caller = start - cause >= 6 && text_starts_with(start - 6, "(from ");
        if (memchr(start, '.', (size_t)(at - start)) && !is_caller &&
            !text_starts_with(start, "tests/"))
            return start;
    }
    return NULL;
}

static const char *paragraph_end(const char *cause)
{
    const char *gap = strstr(cause, "\n\n");
    return gap ? gap : cause + strlen(cause);
}

static bool names_place(const char *cause, const char *place, size_t place_length)
{
    size_t length = 0;
    for (const char *at = cause;
         (at = next_place(cause, at + length, paragraph_end(cause), &length));)
        if (length == place_length && memcmp(at, place, length) == 0)
            return true;
    return false;
}

/* Whether `one` names some line, and none that `other` does not. */
static bool places_within(const char *one, const char *other)
{
    size_t length = 0;
    bool any = false;
    for (const char *at = one; (at = next_place(one, at + length, paragraph_end(one), &length));
         any = true)
        if (!names_place(other, at, length))
            return false;
    return any;
}

static bool are_alike(const char *one, const char *other)
{
    return strcmp(one, other) == 0 || (strncmp(one, other, strcspn(one, " ") + 1) == 0 &&
                                       places_within(one, other) && places_within(other, one));
}

/* A test's own check may say the same of different functions, so it speaks only for its task. */
size_t causes_first_alike(const struct catalog *catalog, const struct outcome *const *outcomes,
                          size_t index)
{
    const char *cause = text_string(&outcomes[index]->cause);
    const bool within_task = strstr(cause, "(checked at tests/") != NULL;
    size_t first = 0;
    while ((within_task && catalog->tests[first].task != catalog->tests[index].task) ||
           !are_alike(text_string(&outcomes[first]->cause), cause))
        first++;
    return first;
}
