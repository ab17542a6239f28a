/* Scans of a tile, and of a whole array. */
#include "scan.h"

void scan_tiles(const int *in, int *out, int *totals, size_t n)
{
    /* TODO(task 5): a block for each tile. Scan within each warp, then scan the warps' totals. */
    (void)in, (void)out, (void)totals, (void)n;
}

void scan(const int *in, int *out, size_t n, void *scratch)
{
    /* TODO(task 6): a stretch. Each tile needs the sum of all the tiles before it. */
    (void)in, (void)out, (void)n, (void)scratch;
}
