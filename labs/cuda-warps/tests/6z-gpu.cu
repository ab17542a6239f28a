/* The whole scan on a real GPU, where blocks overlap and end in any order. */
#include "expect.h"

TASK(6);
CHECKER(gpu);

TEST(scan_on_a_gpu, 0, "scan is right when its blocks run at once")
{
    for (const size_t n : awkward_sizes().each)
        expect_scans(n, 2);
    expect_scans(2000001, 10);
    expect_scans(30000002, 2);
}
