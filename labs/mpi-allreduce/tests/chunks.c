/* Task 2: the chunks cover the vector, and are as even as can be. */
#include "cuts.h"

#include <limits.h>
#include <stddef.h>

TASK(2);
CHECKER(plain);

TEST(chunks_small, 5, "chunks cover the vector, and their lengths differ by at most 1")
{
    for (int n = 0; n <= 60; n++)
        for (int chunks = 1; chunks <= 17; chunks++)
            check_cut(n, chunks);
}

TEST(chunks_large, 5, "chunks are even for two thousand million values")
{
    const int counts[] = {1, 2, 3, 8, 1000, 65537};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        check_cut(100000007, counts[i]);
        check_cut(2000000011, counts[i]);
        check_cut(INT_MAX, counts[i]);
    }
}
