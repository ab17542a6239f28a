/* Jobs whose arrays are on the host, done a chunk at a time. */
#include "pipeline.h"

#include <stdlib.h>

struct pipeline {
    size_t chunk;
    /* TODO(task 3): buffers on the device. Add streams in task 4, and events in task 5. */
};

cudaError_t pinned_allocate(float **array, size_t n)
{
    /* TODO(task 3): this memory is pageable. Allocate pinned memory instead. */
    *array = (float *)malloc(n * sizeof(float));
    return *array ? cudaSuccess : cudaErrorMemoryAllocation;
}

void pinned_free(float *array)
{
    /* TODO(task 3): pinned memory has its own call for this. */
    free(array);
}

cudaError_t pipeline_create(struct pipeline **pipeline, size_t chunk)
{
    struct pipeline *made = (struct pipeline *)calloc(1, sizeof *made);
    if (!made)
        return cudaErrorMemoryAllocation;
    made->chunk = chunk;
    /* TODO(task 3): make everything here, once. Allocating is slow, and freeing waits. */
    *pipeline = made;
    return cudaSuccess;
}

void pipeline_destroy(struct pipeline *pipeline)
{
    /* TODO(task 3): release all that pipeline_create made. */
    free(pipeline);
}

cudaError_t pipeline_serial(struct pipeline *pipeline, struct job job)
{
    /* TODO(task 3): for each chunk, copy a, b and c up, call fused_launch, and copy d down. */
    (void)pipeline, (void)job;
    return cudaSuccess;
}

cudaError_t pipeline_in_turns(struct pipeline *pipeline, struct job job)
{
    /* TODO(task 4): let chunks take turns between two streams, each with buffers of its own. */
    (void)pipeline, (void)job;
    return cudaSuccess;
}

cudaError_t pipeline_in_stages(struct pipeline *pipeline, struct job job, cudaStream_t stream)
{
    /* TODO(task 5): give each stage a stream, and order them with events. */
    (void)pipeline, (void)job, (void)stream;
    return cudaSuccess;
}
