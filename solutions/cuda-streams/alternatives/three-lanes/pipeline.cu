/* Three blocking streams take turns with smaller pieces, in one allocation. Events only fork from
 * the caller's stream and join it again. */
#include "pipeline.h"

static const size_t LANES = 3;

struct pipeline {
    size_t piece;
    float *memory;
    cudaStream_t lanes[LANES];
};

cudaError_t pinned_allocate(float **array, size_t n)
{
    return cudaHostAlloc((void **)array, n * sizeof(float), cudaHostAllocPortable);
}

void pinned_free(float *array)
{
    cudaFreeHost(array);
}

cudaError_t pipeline_create(struct pipeline **pipeline, size_t chunk)
{
    const size_t piece = max((2 * chunk / LANES + 31) / 32 * 32, (size_t)1);
    struct pipeline *made = new struct pipeline({piece, NULL, {}});
    cudaError_t error = cudaMalloc(&made->memory, LANES * 4 * piece * sizeof(float));
    for (size_t lane = 0; lane < LANES && error == cudaSuccess; lane++)
        error = cudaStreamCreate(&made->lanes[lane]);
    if (error == cudaSuccess)
        *pipeline = made;
    else
        pipeline_destroy(made);
    return error;
}

void pipeline_destroy(struct pipeline *pipeline)
{
    for (cudaStream_t lane : pipeline->lanes)
        if (lane)
            cudaStreamDestroy(lane);
    cudaFree(pipeline->memory);
    delete pipeline;
}

static cudaError_t queue_all(const struct pipeline *pipeline, struct job job)
{
    const size_t piece = pipeline->piece;
    for (size_t at = 0, lane = 0; at < job.n; at += piece, lane = (lane + 1) % LANES) {
        const size_t n = min(piece, job.n - at);
        const float *inputs[] = {job.a, job.b, job.c};
        float *room = pipeline->memory + lane * 4 * piece;
        cudaStream_t stream = pipeline->lanes[lane];
        for (size_t k = 0; k < 3; k++)
            TRY(cudaMemcpyAsync(room + k * piece, inputs[k] + at, n * sizeof(float),
                                cudaMemcpyDefault, stream));
        TRY(fused_launch({room, room + piece, room + 2 * piece, room + 3 * piece, n}, stream));
        TRY(cudaMemcpyAsync(job.d + at, room + 3 * piece, n * sizeof(float), cudaMemcpyDefault,
                            stream));
    }
    return cudaSuccess;
}

cudaError_t pipeline_in_turns(struct pipeline *pipeline, struct job job)
{
    TRY(queue_all(pipeline, job));
    return cudaDeviceSynchronize();
}

cudaError_t pipeline_serial(struct pipeline *pipeline, struct job job)
{
    return pipeline_in_turns(pipeline, job);
}

static cudaError_t follow(cudaStream_t later, cudaStream_t earlier)
{
    cudaEvent_t event;
    TRY(cudaEventCreate(&event));
    cudaError_t error = cudaEventRecord(event, earlier);
    if (error == cudaSuccess)
        error = cudaStreamWaitEvent(later, event, 0);
    cudaEventDestroy(event);
    return error;
}

cudaError_t pipeline_in_stages(struct pipeline *pipeline, struct job job, cudaStream_t stream)
{
    for (cudaStream_t lane : pipeline->lanes)
        TRY(follow(lane, stream));
    TRY(queue_all(pipeline, job));
    for (cudaStream_t lane : pipeline->lanes)
        TRY(follow(stream, lane));
    return cudaSuccess;
}
