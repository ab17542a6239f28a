/* Prints what the lab's Matrix Market reader makes of a file, for the kit's own tests. */
#include "bench/matrix_market.h"

#include <err.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    if (count != 2)
        errx(2, "give one file");
    FILE *file = fopen(arguments[1], "r");
    if (!file)
        err(2, "cannot open %s", arguments[1]);
    const struct coo matrix = matrix_market_read(file, arguments[1]);
    fclose(file);
    printf("%dx%d", matrix.rows, matrix.columns);
    for (int i = 0; i < matrix.count; i++)
        printf(" %d,%d=%.15g", matrix.entries[i].row, matrix.entries[i].column,
               matrix.entries[i].value);
    putchar('\n');
    free(matrix.entries);
    return 0;
}
