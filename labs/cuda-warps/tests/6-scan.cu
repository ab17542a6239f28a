/* Task 6, a stretch: the scan of a whole array. Blocks run one at a time here, so one that looks
 * back always finds the block before it finished. Only scan_on_a_gpu makes it look further. */
#include "costs.h"

TASK(6);
CHECKER(cuda);

TEST(scan_any_length, 0, "scan is right for any length, whatever its scratch holds")
{
    for (const size_t n : awkward_sizes().each)
        expect_scans(n, 2);
    expect_scans(49152, 1);
    expect_scans(LARGE, 1);
    expect_lean(LARGE);

    trying_largest("scan");
    const int *in = sparse<int>("in", LARGEST);
    int *out = sparse<int>("out", LARGEST);
    scan(in, out, LARGEST, sparse<char>("scratch", scan_scratch_bytes(LARGEST)));
    sampling_expect_written(out);
}

TEST(scan_many_tiles, 0, "scan is right when the tiles' totals fill more than a tile")
{
    expect_scans((size_t)TILE * (TILE + 1) + 3, 1);
}
