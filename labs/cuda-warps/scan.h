/* Exclusive scans: each output is the sum of the inputs before it, so 3 1 4 1 gives 0 3 4 8. No sum
 * of neighbouring inputs overflows an int. See warps.h too. */
#ifndef SCAN_H
#define SCAN_H

#include "warps.h"

static const int TILE = 1024;
static const long MOST_TURNS_FOR_A_TILE = 256;

/* Cuts in into tiles of TILE elements, and scans each by itself, from 0, into the same places of
 * out. Sets totals[t] to the sum of all of tile t. The last tile may be short.
 *
 * Its loads are lean, and shared memory takes at most MOST_TURNS_FOR_A_TILE turns for each tile. A
 * warp's load or store is one turn, or more if it has bank conflicts. */
void scan_tiles(const int *in, int *out, int *totals, size_t n);

static inline size_t scan_scratch_bytes(size_t n)
{
    return 4096 + n / 16;
}

/* Stretch: scans the whole of in into out, with lean loads. scratch is scan_scratch_bytes(n) bytes
 * of device memory, to use as you like. It holds garbage, or what the last call left there. */
void scan(const int *in, int *out, size_t n, void *scratch);

#endif
