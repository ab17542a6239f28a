/* Task 5: a block's scan. */
#include "costs.h"

TASK(5);
CHECKER(cuda);

TEST(tiles_whole, 7, "scan_tiles scans whole tiles, and gives their totals")
{
    const size_t counts[] = {1, 2, 7, seeded_size(3, 6)};
    for (const size_t tiles : counts) {
        expect_scans_tiles(tiles * TILE);
        expect_parallel();
    }
}

TEST(tiles_any_length, 8, "scan_tiles is right when the last tile is short")
{
    for (const size_t n : awkward_sizes().each) {
        expect_scans_tiles(n);
        expect_parallel();
    }

    trying_largest("scan_tiles");
    const int *in = sparse<int>("in", LARGEST);
    int *out = sparse<int>("out", LARGEST);
    int *totals = sparse<int>("totals", LARGEST / TILE);
    scan_tiles(in, out, totals, LARGEST);
    sampling_expect_written(out);
    sampling_expect_written(totals);
}

TEST(tiles_shuffled, 10, "scan_tiles does most of its work in registers")
{
    const long tiles = 40;
    expect_scans_tiles(tiles * TILE);
    expect_lean(tiles * TILE);
    const long turns = kernels_counts().wavefronts;
    CHECK(
        turns <= tiles * MOST_TURNS_FOR_A_TILE,
        "The result is right, but shared memory takes %.0f turns for each tile, and may take %ld.\n"
        "Only the warps' totals need go through it. `make counts` shows each line's requests.",
        (double)turns / tiles, MOST_TURNS_FOR_A_TILE);
}
