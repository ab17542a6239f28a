/* A benchmark's results, written at once to the terminal and to NAME.csv in the current folder.
 * `make bench` then draws plots/NAME.svg with the lab's NAME.gp. */
#ifndef LABKIT_TABLE_H
#define LABKIT_TABLE_H

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

struct table {
    FILE *csv;
    const char *const *headings;
    char
        marker[FILENAME_MAX]; /* An empty file, which tells `make bench` that the table is whole. */
};

/* Starts a table. headings ends with NULL, holds no commas, and outlives the table. */
struct table table_open(const char *name, const char *const *headings);

/* Adds a row, with one value for each heading. */
void table_row(const struct table *table, const double *values);

void table_close(struct table *table);

#ifdef __cplusplus
}
#endif

#endif
