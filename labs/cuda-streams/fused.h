/* d = a * b + c in one kernel. */
#ifndef FUSED_H
#define FUSED_H

#include <cuda_runtime.h>

/* d[i] = a[i] * b[i] + c[i], for each i below n. n may be 0. The arrays do not overlap, and may
 * start at any float. Only d changes. */
struct job {
    const float *a;
    const float *b;
    const float *c;
    float *d;
    size_t n;
};

/* Queues one kernel in `stream` that does a job whose arrays are on the device. Returns the
 * launch's error, if any, and does not wait.
 *
 * The kernel moves 4 floats for each element. On large arrays from cudaMalloc, the sectors that it
 * touches come to at most MOST_FLOATS_MOVED. Up to n = 2^20, no thread has more than
 * MOST_FOR_A_THREAD elements to do. */
cudaError_t fused_launch(struct job job, cudaStream_t stream);

static const double MOST_FLOATS_MOVED = 5;
static const long MOST_FOR_A_THREAD = 64;

#endif
