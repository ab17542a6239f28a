/* Task 4. Distributions that are balanced and have short boundaries. */
#include "choose.h"

struct board choose_for_stencil(int64_t rows, int64_t columns, int p)
{
    /* TODO(task 4): strips of rows are not always balanced, and seldom the cheapest. */
    return (struct board){{BLOCK, rows, p, 0}, {BLOCK, columns, 1, 0}};
}

struct distribution choose_for_triangle(int64_t n, int p)
{
    /* TODO(task 4): this gives the last rank all the longest rows. */
    return (struct distribution){BLOCK, n, p, 0};
}
