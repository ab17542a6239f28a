/* Which of a student's own files a source includes. */
#include "includes.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INCLUDES = 1000
};

struct names includes_of(const struct text *source)
{
    struct names names = {0};
    for (const char *at = text_string(source); *at && names.count < MAX_INCLUDES;
         at += strcspn(at, "\n"), at += *at != '\0') {
        at += strspn(at, " \t\xef\xbb\xbf"); /* The file may start with a byte order mark. */
        if (*at != '#')
            continue;
        at += 1 + strspn(at + 1, " \t");
        if (!text_starts_with(at, "include"))
            continue;
        at += strlen("include");
        at += strspn(at, " \t");
        const size_t length = *at == '"' ? strcspn(at + 1, "\"\n") : 0;
        if (length > 0 && length <= NAME_MAX && at[1 + length] == '"')
            names_add(&names, "%.*s", (int)length, at + 1);
    }
    return names;
}

char *includes_resolve(const char *from, const char *name)
{
    char *joined = text_format("%.*s%s", (int)(basename(from) - from), from, name);
    struct names steps = {0};
    bool is_inside = *name != '/';
    for (char *rest = joined, *step; is_inside && (step = strsep(&rest, "/"));) {
        if (strcmp(step, "..") == 0 && (is_inside = steps.count > 0))
            free(steps.items[--steps.count]);
        else if (*step && strcmp(step, ".") != 0)
            names_add(&steps, "%s", step);
    }
    struct text path = {0};
    if (is_inside)
        names_join(&path, &steps, "/");
    names_free(&steps);
    free(joined);
    return text_release(&path);
}
