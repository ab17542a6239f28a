/* Three transposes, each faster than the last. */
#include "transpose.h"

void transpose_naive(const float *in, float *out, int rows, int columns)
{
    /* TODO(task 4): write a kernel that moves one element for each thread, and launch it. */
    (void)in, (void)out, (void)rows, (void)columns;
}

void transpose_tiled(const float *in, float *out, int rows, int columns)
{
    /* TODO(task 4): each block reads a tile along rows of in, and writes it along rows of out. */
    (void)in, (void)out, (void)rows, (void)columns;
}

void transpose_padded(const float *in, float *out, int rows, int columns)
{
    /* TODO(task 5): the same, with a tile whose columns lie across all the banks. */
    (void)in, (void)out, (void)rows, (void)columns;
}
