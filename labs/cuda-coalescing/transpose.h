/* Three transposes. `in` has `rows` rows of `columns` floats, one row after another, and `out` gets
 * `columns` rows of `rows` floats:
 *
 *     out[column * rows + row] = in[row * columns + column]
 *
 * Both are on the device, and do not overlap. Each size is from 1 to 40,000. Each function launches
 * a kernel, in which no thread has more than 64 elements while the matrix has at most 2^20, and
 * need not wait for it. Costs are tested only where rows and columns are multiples of 64. */
#ifndef TRANSPOSE_H
#define TRANSPOSE_H

/* Straight from global memory to global memory. Either its loads or its stores must be coalesced:
 * at least 90% of the bytes that they move are used. */
void transpose_naive(const float *in, float *out, int rows, int columns);

/* Through a tile of shared memory, so that its loads and its stores are both coalesced. */
void transpose_tiled(const float *in, float *out, int rows, int columns);

/* The same, with at most one bank conflict for every ten requests to shared memory. */
void transpose_padded(const float *in, float *out, int rows, int columns);

#endif
