/* Printing what a student or a spreadsheet may have written. */
#include "terminal.h"

#include "grader/base/alloc.h"

#include <err.h>
#include <stdarg.h>
#include <stdlib.h>

void terminal_print(FILE *file, const char *format, ...)
{
    char *raw;
    va_list values;
    va_start(values, format);
    const int length = vasprintf(&raw, format, values);
    va_end(values);
    if (length < 0)
        errx(2, "out of memory");
    AUTO_TEXT printable = {0};
    text_add_printable(&printable, raw, (size_t)length);
    fputs(text_string(&printable), file);
    free(raw);
}

void terminal_print_lines(const char *prefix, const char *text, size_t max_lines)
{
    AUTO_TEXT lines = {0};
    text_add_lines(&lines, prefix, text, max_lines);
    fputs(text_string(&lines), stdout);
}
