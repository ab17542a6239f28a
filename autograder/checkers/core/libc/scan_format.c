/* The conversions in a scanf's format. */
#include "scan_format.h"

#include <stdbool.h>
#include <string.h>

enum scan_target scan_format_next(const char **format)
{
    for (const char *at = *format; (at = strchr(at, '%')); at++) {
        const char *flags = ++at;
        at += strspn(at, "*'0123456789mhlLqjzt");
        const char kind = *at;
        const bool has_only_width = at == flags + strspn(flags, "0123456789");
        if (kind == '[') {
            at += at[1] == '^' ? 2 : 1;
            at = *at ? strchr(at + 1, ']') : NULL; /* A bracket that comes first is in the set. */
        }
        if (!at || kind == '\0' || kind == '$')
            break;
        if (kind == '%' || *flags == '*')
            continue;
        *format = at + 1;
        if (has_only_width && (kind == 's' || kind == '['))
            return SCAN_STRING;
        return kind == 'n' ? SCAN_COUNT : SCAN_OTHER;
    }
    return SCAN_END;
}
