/* In each step one chunk goes up, the one before it is computed, and the one before that comes
 * down. All three streams meet between steps. The serial version uses plain cudaMemcpy. */
#include "pipeline.h"

#include <memory>

struct pipeline {
    size_t chunk;
    float *buffers[2][4];
    cudaStream_t streams[3];
    cudaEvent_t event;

    ~pipeline()
    {
        for (auto &set : buffers)
            for (float *buffer : set)
                cudaFree(buffer);
        for (cudaStream_t stream : streams)
            if (stream)
                cudaStreamDestroy(stream);
        if (event)
            cudaEventDestroy(event);
    }
};

cudaError_t pinned_allocate(float **array, size_t n)
{
    return cudaMallocHost((void **)array, n * sizeof(float));
}

void pinned_free(float *array)
{
    cudaFreeHost(array);
}

cudaError_t pipeline_create(struct pipeline **pipeline, size_t chunk)
{
    std::unique_ptr<struct pipeline> made(new struct pipeline());
    made->chunk = chunk;
    for (auto &set : made->buffers)
        for (float *&buffer : set)
            TRY(cudaMalloc(&buffer, chunk * sizeof(float)));
    for (cudaStream_t &stream : made->streams)
        TRY(cudaStreamCreate(&stream));
    TRY(cudaEventCreate(&made->event));
    *pipeline = made.release();
    return cudaSuccess;
}

void pipeline_destroy(struct pipeline *pipeline)
{
    delete pipeline;
}

cudaError_t pipeline_serial(struct pipeline *pipeline, struct job job)
{
    float *const *set = pipeline->buffers[0];
    for (size_t at = 0; at < job.n; at += pipeline->chunk) {
        const size_t n = min(pipeline->chunk, job.n - at);
        TRY(cudaMemcpy(set[0], job.a + at, n * sizeof(float), cudaMemcpyHostToDevice));
        TRY(cudaMemcpy(set[1], job.b + at, n * sizeof(float), cudaMemcpyHostToDevice));
        TRY(cudaMemcpy(set[2], job.c + at, n * sizeof(float), cudaMemcpyHostToDevice));
        TRY(fused_launch({set[0], set[1], set[2], set[3], n}, NULL));
        TRY(cudaMemcpy(job.d + at, set[3], n * sizeof(float), cudaMemcpyDeviceToHost));
    }
    return cudaSuccess;
}

static cudaError_t queue_stage(const struct pipeline *pipeline, struct job job, size_t stage,
                               size_t k)
{
    const size_t at = k * pipeline->chunk;
    const size_t n = min(pipeline->chunk, job.n - at);
    const size_t bytes = n * sizeof(float);
    float *const *set = pipeline->buffers[k % 2];
    cudaStream_t stream = pipeline->streams[stage];
    if (stage == 1)
        return fused_launch({set[0], set[1], set[2], set[3], n}, stream);
    if (stage == 2)
        return cudaMemcpyAsync(job.d + at, set[3], bytes, cudaMemcpyDeviceToHost, stream);
    TRY(cudaMemcpyAsync(set[0], job.a + at, bytes, cudaMemcpyHostToDevice, stream));
    TRY(cudaMemcpyAsync(set[1], job.b + at, bytes, cudaMemcpyHostToDevice, stream));
    return cudaMemcpyAsync(set[2], job.c + at, bytes, cudaMemcpyHostToDevice, stream);
}

template <class Meet>
static cudaError_t run_steps(const struct pipeline *pipeline, struct job job, Meet meet)
{
    const size_t chunks = (job.n + pipeline->chunk - 1) / pipeline->chunk;
    for (size_t step = 0; step < chunks + 2; step++) {
        TRY(meet());
        for (size_t stage = 0; stage < 3; stage++)
            if (step >= stage && step - stage < chunks)
                TRY(queue_stage(pipeline, job, stage, step - stage));
    }
    return meet();
}

cudaError_t pipeline_in_turns(struct pipeline *pipeline, struct job job)
{
    return run_steps(pipeline, job, cudaDeviceSynchronize);
}

cudaError_t pipeline_in_stages(struct pipeline *pipeline, struct job job, cudaStream_t stream)
{
    return run_steps(pipeline, job, [&] {
        for (cudaStream_t own : pipeline->streams) {
            TRY(cudaEventRecord(pipeline->event, own));
            TRY(cudaStreamWaitEvent(stream, pipeline->event));
        }
        TRY(cudaEventRecord(pipeline->event, stream));
        for (cudaStream_t own : pipeline->streams)
            TRY(cudaStreamWaitEvent(own, pipeline->event));
        return cudaSuccess;
    });
}
