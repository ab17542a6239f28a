/* A CSV file as spreadsheets save it: in any line ends, with commas, semicolons or tabs, and with
 * title rows and blank rows. */
#ifndef LABKIT_SHEET_H
#define LABKIT_SHEET_H

#include "grader/base/io.h"

#include <err.h>

struct sheet_row {
    int line;
    struct names raw;   /* As in the file. */
    struct names cells; /* Without spaces round them, or the ="..." or ' that keeps one as text. */
    const struct sheet_row *next; /* Or NULL. */
};

struct sheet {
    char *path;
    char separator;
    struct sheet_row *rows; /* No blank ones. */
    size_t count;
    size_t header; /* The rows before it are titles. */
};

/* The header is the first row that is_header accepts. If there is none, or the file is malformed,
 * the program ends with the line and the cause; `wanted` then says what the header should hold. */
struct sheet sheet_read(const char *path, bool (*is_header)(const struct sheet_row *),
                        const char *wanted);
void sheet_free(struct sheet *sheet);

/* The first column with one of the headings, which are given as encoding_fold leaves them and with
 * spaces between; earlier ones are preferred. -1 if there is none. */
int sheet_column(const struct sheet_row *header, const char *headings);

/* As where two sheets were pasted together. */
bool sheet_repeats_header(const struct sheet *sheet, const struct sheet_row *row);

/* "" if the row has no such column. */
const char *sheet_cell(const struct sheet_row *row, int column);

/* Adds a cell, in quotes if need be. sheet_add_inert also keeps a spreadsheet from running it. */
void sheet_add_cell(struct text *text, const char *value);
void sheet_add_inert(struct text *text, const char *value);

#define SHEET_REFUSE(sheet, row, format, ...)                                                      \
    errx(2, "%s:%d: " format, (sheet)->path, (row)->line, __VA_ARGS__)

#endif
