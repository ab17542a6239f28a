/* Task 2: the chunks cover the vector, and are as even as can be. */
#include "cuts.h"
#include "generator.h"
#include "labkit_helpers.h"

#include <limits.h>

TASK(2);
CHECKER(plain);

TEST(chunks_small, 5, "chunks cover the vector, and their lengths differ by at most 1")
{
    for (int n = 0; n <= 60; n++)
        for (int chunks = 1; chunks <= 17; chunks++)
            check_cut(n, chunks);

    struct generator numbers = {check_seed()};
    check_cut(5, 1009);
    for (int i = 0; i < 20; i++) {
        const int n = (int)generator_below(&numbers, 1000);
        check_cut(n, 1 + (int)generator_below(&numbers, 17));
    }
}

/* To look at every chunk would take too long for an answer that adds up those before it. */
static void check_many_chunks(int n, int chunks, int samples, struct generator *numbers)
{
    const int last_longer = n % chunks > 0 ? n % chunks - 1 : 0;
    check_some_chunks(n, chunks, 0, 1);
    check_some_chunks(n, chunks, last_longer, last_longer + 2);
    check_some_chunks(n, chunks, chunks - 1, chunks);
    for (int i = 0; i < samples; i++) {
        const int index = (int)generator_below(numbers, (uint32_t)chunks);
        check_some_chunks(n, chunks, index, index + 1);
    }
}

TEST(chunks_large, 5, "chunks are even for two billion values")
{
    static const int lengths[] = {100000007, 2000000011, INT_MAX};
    static const int counts[] = {1, 2, 3, 8, 1000, 4099};
    for (int i = 0; i < COUNT(counts); i++)
        for (int k = 0; k < COUNT(lengths); k++)
            check_cut(lengths[k], counts[i]);

    struct generator numbers = {check_seed()};
    for (int k = 0; k < COUNT(lengths); k++) {
        check_many_chunks(lengths[k], 65537, 200, &numbers);
        check_many_chunks(lengths[k], 1000003, 5, &numbers);
    }
    for (int i = 0; i < 6; i++) {
        const int n = INT_MAX - (int)generator_below(&numbers, 2000000000);
        check_cut(n, 1 + (int)generator_below(&numbers, 1000));
    }
}
