/* The same answers at large sizes on a real GPU, if there is one. */
#include "expect.h"

TASK(5);
CHECKER(gpu);

TEST(on_a_gpu, 0, "tasks 1 to 5 are right at large sizes on a real GPU")
{
    expect_mixes(1000003);
    for (const size_t n : {0, 1, 1025, 20000003}) {
        expect_group_sums(group_sums_shared, n);
        expect_group_sums(group_sums_shuffled, n);
        expect_sums(n);
        expect_compacts(n, 0);
        expect_scans_tiles(n);
    }
}
