/* What one request of a full warp will cost, worked out on the host.
 *
 * Lane i, from 0 to 31, reads element first + i * stride of an array. Each element has `size`
 * bytes: 1, 2, 4, 8 or 16. The array starts at a multiple of 256 bytes, as those from cudaMalloc
 * do. first and stride are from 0 to a billion. */
#ifndef PREDICT_H
#define PREDICT_H

#ifdef __cplusplus
extern "C" {
#endif

/* How many different 32-byte sectors of global memory the request touches. */
int predict_sectors(int size, long first, long stride);

/* The bytes asked for, over the bytes in those sectors: from 0 to 1. A byte that several lanes ask
 * for counts once. */
double predict_useful_share(int size, long first, long stride);

/* How many turns it takes if the array is floats in shared memory, and first is 0. Float k lies in
 * bank k % 32. In a turn each bank serves one float, to all the lanes that want it. */
int predict_turns(long stride);

#ifdef __cplusplus
}
#endif

#endif
