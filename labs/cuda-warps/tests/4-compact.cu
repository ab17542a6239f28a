/* Task 4: compaction. */
#include "costs.h"

TASK(4);
CHECKER(cuda);

/* They keep under half, nearly all, all, a few, and none. */
static const int limits[] = {0, -SPREAD * 9 / 10, -SPREAD - 1, SPREAD * 97 / 100, SPREAD};

TEST(compact_any_length, 6, "compact keeps all, some or none of any number of elements")
{
    for (const size_t n : awkward_sizes) {
        for (const int limit : limits) {
            expect_compacts(n, limit);
            expect_parallel();
        }
    }
}

TEST(compact_few_atomics, 14, "compact claims room for many elements at once")
{
    for (const int limit : {0, -SPREAD - 1}) {
        expect_compacts(LARGE, limit);
        expect_few_atomics(LARGE, INTS_FOR_AN_ATOMIC);
        expect_lean(LARGE);
    }
}
