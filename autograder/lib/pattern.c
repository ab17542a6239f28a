/* Regular expressions and shell patterns, on the C library's. */
#include "pattern.h"

#include "names.h"

#include <err.h>
#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>

enum {
    MAX_GROUPS = 10
};

char *pattern_group(const char *expression, const char *string, size_t group)
{
    regex_t compiled;
    regmatch_t groups[MAX_GROUPS];
    if (regcomp(&compiled, expression, REG_EXTENDED | REG_NEWLINE) != 0)
        errx(2, "cannot compile the regular expression %s", expression);
    const bool found = regexec(&compiled, string, group + 1, groups, 0) == 0;
    regfree(&compiled);
    return found ? text_format("%.*s", groups[group].rm_eo - groups[group].rm_so,
                               string + groups[group].rm_so)
                 : NULL;
}

bool pattern_found(const char *expression, const char *string)
{
    char *match = pattern_group(expression, string, 0);
    const bool found = match != NULL;
    free(match);
    return found;
}

bool pattern_lists(const char *patterns, const char *name)
{
    struct names list = {0};
    names_split(&list, patterns, " ");
    bool found = false;
    for (size_t i = 0; i < list.count && !found; i++)
        found = fnmatch(list.items[i], name, 0) == 0;
    names_free(&list);
    return found;
}
