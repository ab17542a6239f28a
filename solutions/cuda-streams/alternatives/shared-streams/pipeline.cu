/* Two sets of buffers and three streams, shared by all three ways of doing a job. */
#include "pipeline.h"

#include <stdlib.h>

struct pipeline {
    size_t chunk;
    float *a[2], *b[2], *c[2], *d[2];
    cudaStream_t s[3];
    cudaEvent_t up[2], ran[2], down[2], edge;
};

cudaError_t pinned_allocate(float **array, size_t n)
{
    return cudaMallocHost(array, n * sizeof(float));
}

void pinned_free(float *array)
{
    cudaFreeHost(array);
}

static cudaError_t fill(struct pipeline *p, size_t chunk)
{
    p->chunk = chunk;
    for (int i = 0; i < 2; i++) {
        TRY(cudaMalloc(&p->a[i], chunk * sizeof(float)));
        TRY(cudaMalloc(&p->b[i], chunk * sizeof(float)));
        TRY(cudaMalloc(&p->c[i], chunk * sizeof(float)));
        TRY(cudaMalloc(&p->d[i], chunk * sizeof(float)));
        TRY(cudaEventCreateWithFlags(&p->up[i], cudaEventDisableTiming));
        TRY(cudaEventCreateWithFlags(&p->ran[i], cudaEventDisableTiming));
        TRY(cudaEventCreateWithFlags(&p->down[i], cudaEventDisableTiming));
    }
    for (int i = 0; i < 3; i++)
        TRY(cudaStreamCreateWithFlags(&p->s[i], cudaStreamNonBlocking));
    return cudaEventCreateWithFlags(&p->edge, cudaEventDisableTiming);
}

cudaError_t pipeline_create(struct pipeline **pipeline, size_t chunk)
{
    *pipeline = (struct pipeline *)calloc(1, sizeof **pipeline);
    if (!*pipeline)
        return cudaErrorMemoryAllocation;
    cudaError_t error = fill(*pipeline, chunk);
    if (error != cudaSuccess) {
        pipeline_destroy(*pipeline);
        *pipeline = NULL;
    }
    return error;
}

static void drop(cudaEvent_t event)
{
    if (event)
        cudaEventDestroy(event);
}

void pipeline_destroy(struct pipeline *p)
{
    for (int i = 0; i < 2; i++) {
        cudaFree(p->a[i]);
        cudaFree(p->b[i]);
        cudaFree(p->c[i]);
        cudaFree(p->d[i]);
        drop(p->up[i]);
        drop(p->ran[i]);
        drop(p->down[i]);
    }
    for (int i = 0; i < 3 && p->s[i]; i++)
        cudaStreamDestroy(p->s[i]);
    drop(p->edge);
    free(p);
}

cudaError_t pipeline_serial(struct pipeline *p, struct job job)
{
    for (size_t at = 0; at < job.n; at += p->chunk) {
        size_t n = job.n - at < p->chunk ? job.n - at : p->chunk;
        size_t bytes = n * sizeof(float);
        TRY(cudaMemcpy(p->a[0], job.a + at, bytes, cudaMemcpyHostToDevice));
        TRY(cudaMemcpy(p->b[0], job.b + at, bytes, cudaMemcpyHostToDevice));
        TRY(cudaMemcpy(p->c[0], job.c + at, bytes, cudaMemcpyHostToDevice));
        struct job part = {p->a[0], p->b[0], p->c[0], p->d[0], n};
        TRY(fused_launch(part, NULL));
        TRY(cudaMemcpy(job.d + at, p->d[0], bytes, cudaMemcpyDeviceToHost));
    }
    return cudaSuccess;
}

cudaError_t pipeline_in_turns(struct pipeline *p, struct job job)
{
    int t = 0;
    for (size_t at = 0; at < job.n; at += p->chunk, t = 1 - t) {
        size_t n = job.n - at < p->chunk ? job.n - at : p->chunk;
        size_t bytes = n * sizeof(float);
        TRY(cudaMemcpyAsync(p->a[t], job.a + at, bytes, cudaMemcpyHostToDevice, p->s[t]));
        TRY(cudaMemcpyAsync(p->b[t], job.b + at, bytes, cudaMemcpyHostToDevice, p->s[t]));
        TRY(cudaMemcpyAsync(p->c[t], job.c + at, bytes, cudaMemcpyHostToDevice, p->s[t]));
        struct job part = {p->a[t], p->b[t], p->c[t], p->d[t], n};
        TRY(fused_launch(part, p->s[t]));
        TRY(cudaMemcpyAsync(job.d + at, p->d[t], bytes, cudaMemcpyDeviceToHost, p->s[t]));
    }
    TRY(cudaStreamSynchronize(p->s[0]));
    TRY(cudaStreamSynchronize(p->s[1]));
    return cudaSuccess;
}

cudaError_t pipeline_in_stages(struct pipeline *p, struct job job, cudaStream_t stream)
{
    TRY(cudaEventRecord(p->edge, stream));
    TRY(cudaStreamWaitEvent(p->s[0], p->edge));
    int k = 0;
    for (size_t at = 0; at < job.n; at += p->chunk, k = 1 - k) {
        size_t n = job.n - at < p->chunk ? job.n - at : p->chunk;
        size_t bytes = n * sizeof(float);
        TRY(cudaStreamWaitEvent(p->s[0], p->ran[k]));
        TRY(cudaMemcpyAsync(p->a[k], job.a + at, bytes, cudaMemcpyHostToDevice, p->s[0]));
        TRY(cudaMemcpyAsync(p->b[k], job.b + at, bytes, cudaMemcpyHostToDevice, p->s[0]));
        TRY(cudaMemcpyAsync(p->c[k], job.c + at, bytes, cudaMemcpyHostToDevice, p->s[0]));
        TRY(cudaEventRecord(p->up[k], p->s[0]));
        TRY(cudaStreamWaitEvent(p->s[1], p->up[k]));
        TRY(cudaStreamWaitEvent(p->s[1], p->down[k]));
        struct job part = {p->a[k], p->b[k], p->c[k], p->d[k], n};
        TRY(fused_launch(part, p->s[1]));
        TRY(cudaEventRecord(p->ran[k], p->s[1]));
        TRY(cudaStreamWaitEvent(p->s[2], p->ran[k]));
        TRY(cudaMemcpyAsync(job.d + at, p->d[k], bytes, cudaMemcpyDeviceToHost, p->s[2]));
        TRY(cudaEventRecord(p->down[k], p->s[2]));
    }
    TRY(cudaEventRecord(p->edge, p->s[2]));
    TRY(cudaStreamWaitEvent(stream, p->edge));
    return cudaSuccess;
}
