/* What the path of a file in a hand-in says about it. */
#include "paths.h"

#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum {
    UUID_LENGTH = 36
};

bool path_is_in(const char *path, const char *folder)
{
    AUTO_FREE char *above = text_format("/%.*s", (int)(basename(path) - path), path);
    AUTO_FREE char *ending = text_format("/%s/", folder);
    return text_ends_with(above, ending);
}

/* What platforms and browsers add to a name that they have seen before: -2, -UUID, " (2)". */
static size_t repeat_mark_length(const char *at)
{
    if (*at == '-' && strspn(at + 1, "0123456789abcdef-") == UUID_LENGTH)
        return 1 + UUID_LENGTH;
    const size_t opening = *at == '-' || *at == '(' ? 1 : text_starts_with(at, " (") ? 2 : 0;
    const size_t digits = opening > 0 ? strspn(at + opening, "0123456789") : 0;
    if (digits == 0 || (*at != '-' && at[opening + digits] != ')'))
        return 0;
    return opening + digits + (*at != '-');
}

bool path_resembles(const char *path, const char *wanted)
{
    const char *name = basename(path);
    const size_t stem = strcspn(wanted, ".");
    if (path_is_in(path, "tests") || strncasecmp(name, wanted, stem) != 0)
        return false;
    name += stem;
    while (repeat_mark_length(name) > 0)
        name += repeat_mark_length(name);
    const size_t ending = strlen(wanted + stem);
    return strncasecmp(name, wanted + stem, ending) == 0 &&
           (name[ending] == '\0' || strcasecmp(name + ending, ".txt") == 0);
}

bool path_is_below(const char *path, const char *folder)
{
    for (const char *at = path, *slash; (slash = strchr(at, '/')); at = slash + 1)
        if ((size_t)(slash - at) == strlen(folder) && text_starts_with(at, folder))
            return true;
    return false;
}

bool path_ends_in(const char *path, const char *endings)
{
    const char *ending = strrchr(basename(path), '.');
    for (const char *at = endings; ending && (at = strchr(at, '.')); at++)
        if (strcspn(at, " ") == strlen(ending) && strncasecmp(at, ending, strlen(ending)) == 0)
            return true;
    return false;
}

bool path_has_shipped_name(const struct manifest *manifest, const char *path)
{
    AUTO_FREE char *above = text_format("%.*s", (int)MAX(basename(path) - path - 1, 0), path);
    for (size_t i = 0; i < manifest->shipped.count; i++) {
        const char *shipped = manifest->shipped.items[i];
        const bool is_internal =
            text_starts_with(shipped, "autograder/") && !path_is_below(shipped, "include");
        if (strcmp(basename(shipped), basename(path)) == 0 &&
            (!is_internal || path_is_in(shipped, basename(above))))
            return true;
    }
    return false;
}

bool path_clashes(const char *left, const char *right)
{
    return files_is_within(left, right) || files_is_within(right, left);
}
