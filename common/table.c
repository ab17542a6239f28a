/* A benchmark's results, on the terminal and in a CSV file. */
#include "table.h"

#include <err.h>
#include <string.h>

static int column_width(const char *heading)
{
    const int length = (int)strlen(heading);
    return length < 8 ? 8 : length;
}

struct table table_open(const char *name, const char *const *headings)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s.csv", name);
    struct table table = {.csv = fopen(path, "w"), .headings = headings};
    if (!table.csv)
        err(1, "cannot write %s", path);
    snprintf(table.marker, sizeof table.marker, "%s.finished", name);

    for (int column = 0; headings[column]; column++) {
        printf("  %*s", column_width(headings[column]), headings[column]);
        fprintf(table.csv, "%s%c", headings[column], headings[column + 1] ? ',' : '\n');
    }
    putchar('\n');
    return table;
}

void table_row(const struct table *table, const double *values)
{
    for (int column = 0; table->headings[column]; column++) {
        const double value = values[column];
        printf(value >= 1000 ? "  %*.0f" : "  %*.3g", column_width(table->headings[column]), value);
        fprintf(table->csv, "%.9g%c", value, table->headings[column + 1] ? ',' : '\n');
    }
    putchar('\n');
    fflush(stdout);
}

void table_close(struct table *table)
{
    if (fclose(table->csv) != 0)
        err(1, "cannot finish the CSV file");
    table->csv = NULL;
    FILE *marker = fopen(table->marker, "w");
    if (!marker || fclose(marker) != 0)
        err(1, "cannot write %s", table->marker);
    putchar('\n');
}
