/* Jobs whose arrays are on the host, and may be far larger than the GPU's memory. */
#ifndef PIPELINE_H
#define PIPELINE_H

#include "fused.h"

/* Returns from the function that uses it, if a call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const cudaError_t tried = (call);                                                          \
        if (tried != cudaSuccess)                                                                  \
            return tried;                                                                          \
    } while (0)

/* Sets *array to n floats (1 or more) of pinned memory, which pinned_free frees. */
cudaError_t pinned_allocate(float **array, size_t n);
void pinned_free(float *array);

/* Your buffers, streams and events. One pipeline serves many jobs, and several may exist. */
struct pipeline;

/* Sets *pipeline to a new one. From now until it is destroyed, it may hold MOST_BUFFERS * chunk
 * floats on the device, plus SPARE_BYTES, however large its jobs are. chunk is 1 or more. If it
 * returns an error, it leaves no memory, stream or event behind. */
cudaError_t pipeline_create(struct pipeline **pipeline, size_t chunk);

static const size_t MOST_BUFFERS = 8;
static const size_t SPARE_BYTES = 4096;

/* Frees all its memory, streams and events. It has no work left to do. */
void pipeline_destroy(struct pipeline *pipeline);

/* Each of the next three does a job whose arrays came from pinned_allocate. It copies a, b and c to
 * the device, and d back; kernels do the arithmetic, and touch only memory from cudaMalloc. A job
 * has at most 2^30 chunks.
 *
 * Every function here returns an error if an allocation, a copy or a launch fails. */

/* Returns once d is complete. Nothing need overlap. The arrays may also be pageable. */
cudaError_t pipeline_serial(struct pipeline *pipeline, struct job job);

/* Returns once d is complete, and meets the target below. */
cudaError_t pipeline_in_turns(struct pipeline *pipeline, struct job job);

/* Meets the target too, but never makes the host wait. Like a kernel, the job starts after all that
 * is now in `stream`, and ends before whatever is put there next. `stream` may be a non-blocking
 * one, or the default. While a job is under way, the pipeline may be given more through this
 * function, in any stream, but not through the other two. */
cudaError_t pipeline_in_stages(struct pipeline *pipeline, struct job job, cudaStream_t stream);

/* The target: a job of about 40 chunks takes at most this many times as long as its slowest stage
 * would alone. The time is modelled: copying an array takes 1, so 3 up and 1 down, and the kernel
 * takes 1 in one trial and 6 in another. Each call adds 1/200 of the copy of one chunk of one
 * array. `stream` is non-blocking then. */
static const double MOST_OVER_SLOWEST = 1.25;

#endif
