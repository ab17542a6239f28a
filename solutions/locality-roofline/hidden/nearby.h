/* Misses on shapes close to the shipped ones. A count moves a little with the shape, so these get a
 * margin: an answer that just meets its target passes, and one that is fast on one shape does not.
 */
#ifndef NEARBY_H
#define NEARBY_H

#include "tests/costs.h"

#define NEARBY_MARGIN 1.1

/* Each side grows by an even number, since an odd side keeps rows out of each other's sets. */
static inline void check_nearby(const struct kernel *kernel, size_t rows, size_t columns,
                                enum level level, double most_per_line)
{
    struct generator numbers = {check_seed()};
    if (rows > 1)
        rows += 2 + 2UL * generator_below(&numbers, 4);
    columns += 2 + 2UL * generator_below(&numbers, 4);
    check_misses(kernel, rows, columns, level, NEARBY_MARGIN * most_per_line, "");
}

#endif
