/* Tells from the student's files alone whether a stretch task has been started. They are all the
 * evidence that every place has, and a file may hold a task with points too. */
#include "stretch.h"

#include "builds.h"
#include "lib/pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Without spaces and comments: casts to void, then perhaps the return of a constant. */
#define EMPTY_BODY                                                                                 \
    "^\\{(\\(void\\)[A-Za-z0-9_]+[,;])*"                                                           \
    "(return(-?[0-9.]*|false|[A-Z_]*NULL|\\([a-z_]+\\)\\{[0,]*\\});)?$"

static bool is_in_empty_function(const char *source, const char *todo)
{
    const char *start = memrchr(source, '{', (size_t)(todo - source));
    const char *end = strstr(todo, "\n}");
    if (!start || !end)
        return false;
    struct text code = {0};
    for (const char *at = start; at < end; at++) {
        const size_t comment = text_comment_length(at);
        if (comment > 0)
            at += comment - 1;
        else if (!isspace((unsigned char)*at))
            text_add_bytes(&code, at, 1);
    }
    const bool is_empty = pattern_found(EMPTY_BODY, text_string(&code));
    text_free(&code);
    return is_empty;
}

/* "TODO(task 5), part 1 of 2" says how many there were, so that a deleted one is missed. */
static long parts_stated(const char *after_todo)
{
    char *words = text_format("%.*s", (int)strcspn(after_todo, "\n"), after_todo);
    char *number = pattern_group("^, part [0-9]+ of ([0-9]+)", words, 1);
    const long parts = number ? strtol(number, NULL, 10) : 1;
    free(number);
    free(words);
    return parts;
}

bool stretch_is_untouched(const struct options *options, const struct catalog *catalog, long task)
{
    if (options->only || options->checker)
        return false;
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->tests[i].task == task && catalog->tests[i].points > 0)
            return false;

    char *mark = text_format("TODO(task %ld)", task);
    long expected = 1;
    long found = 0;
    bool is_untouched = true;
    for (char **file = options->files.items; file && *file; file++) {
        struct text source = {0};
        builds_add_source(&source, options, *file);
        const char *code = text_string(&source);
        for (const char *todo = code; (todo = strstr(todo, mark)); todo++, found++) {
            expected = parts_stated(todo + strlen(mark));
            is_untouched &=
                is_in_empty_function(code, todo) && !builds_has_failed(options, catalog, *file);
        }
        text_free(&source);
    }
    free(mark);
    return is_untouched && found >= expected;
}
