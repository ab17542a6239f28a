/* Task 2: the chunks cover the vector, and are as even as can be. */
#include "cuts.h"
#include "generator.h"

#include <limits.h>
#include <stddef.h>

TASK(2);
CHECKER(plain);

TEST(chunks_small, 5, "chunks cover the vector, and their lengths differ by at most 1")
{
    for (int n = 0; n <= 60; n++)
        for (int chunks = 1; chunks <= 17; chunks++)
            check_cut(n, chunks);

    struct generator numbers = {check_seed()};
    for (int i = 0; i < 20; i++) {
        const int n = (int)generator_below(&numbers, 1000);
        check_cut(n, 1 + (int)generator_below(&numbers, 17));
    }
}

TEST(chunks_large, 5, "chunks are even for two billion values")
{
    const int counts[] = {1, 2, 3, 8, 1000, 65537};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        check_cut(100000007, counts[i]);
        check_cut(2000000011, counts[i]);
        check_cut(INT_MAX, counts[i]);
    }

    struct generator numbers = {check_seed()};
    for (int i = 0; i < 6; i++) {
        const int n = INT_MAX - (int)generator_below(&numbers, 2000000000);
        check_cut(n, 1 + (int)generator_below(&numbers, 1000));
    }
}
