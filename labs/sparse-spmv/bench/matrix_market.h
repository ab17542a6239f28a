/* Reads a sparse matrix in the Matrix Market format, for `make bench MATRIX=file`. You need not
 * change or read matrix_market.c.
 *
 *     %%MatrixMarket matrix coordinate real general      the banner: a field, then a symmetry
 *     % Any comments
 *     3 4 2                                              rows, columns, entries
 *     1 4 7.5                                            row, column, value; counted from 1
 *     3 1 -6e-2
 *
 * Field      real (or double), integer, or pattern, where no value is written and each is 1
 * Symmetry   general, symmetric (or hermitian), or skew-symmetric. The last two list one triangle,
 *            either one, and the reader adds the other.
 * Text       Any letter case and line ending, a UTF-8 byte-order mark, and comments and blank lines
 *            anywhere. Exponents may be Fortran's: 1.5D+03, 1.5E 03 or 1.5+103.
 * Refused    Complex and dense (array) matrices, infinite values and NaN, sizes beyond an int,
 *            archives, and UTF-16 */
#ifndef MATRIX_MARKET_H
#define MATRIX_MARKET_H

#include "matrix.h"

#include <stdio.h>

/* Returns the entries in the file's order, counted from 0, with any repeats. The caller frees them.
 * If the file is at fault, it prints "name:line: cause" and ends the program with status 1. */
struct coo matrix_market_read(FILE *file, const char *name);

#endif
