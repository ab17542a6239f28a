/* Jobs whose arrays are on the host, done a chunk at a time. */
#include "pipeline.h"

#include <stdlib.h>

enum {
    SLOTS = 2
};

/* When chunks take turns instead, the first two streams each do all the stages. */
enum stage {
    UP,
    KERNEL,
    DOWN,
    STAGES
};

/* Room on the device for one chunk, and the end of each stage for the last chunk that used it. */
struct slot {
    float *a, *b, *c, *d;
    cudaEvent_t done[STAGES];
};

struct pipeline {
    size_t chunk;
    struct slot slots[SLOTS];
    cudaStream_t streams[STAGES];
    cudaEvent_t handover;
};

cudaError_t pinned_allocate(float **array, size_t n)
{
    return cudaMallocHost(array, n * sizeof(float));
}

void pinned_free(float *array)
{
    cudaFreeHost(array);
}

static cudaError_t equip(struct pipeline *pipeline)
{
    const size_t bytes = pipeline->chunk * sizeof(float);
    for (struct slot &slot : pipeline->slots) {
        TRY(cudaMalloc(&slot.a, bytes));
        TRY(cudaMalloc(&slot.b, bytes));
        TRY(cudaMalloc(&slot.c, bytes));
        TRY(cudaMalloc(&slot.d, bytes));
        for (cudaEvent_t &event : slot.done)
            TRY(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    }
    /* Non-blocking, so that work in the default stream does not hold these up. */
    for (cudaStream_t &stream : pipeline->streams)
        TRY(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return cudaEventCreateWithFlags(&pipeline->handover, cudaEventDisableTiming);
}

cudaError_t pipeline_create(struct pipeline **pipeline, size_t chunk)
{
    struct pipeline *made = (struct pipeline *)calloc(1, sizeof *made);
    if (!made)
        return cudaErrorMemoryAllocation;
    made->chunk = chunk;
    const cudaError_t error = equip(made);
    if (error == cudaSuccess)
        *pipeline = made;
    else
        pipeline_destroy(made);
    return error;
}

/* It also serves for one that is only half made. */
void pipeline_destroy(struct pipeline *pipeline)
{
    for (struct slot &slot : pipeline->slots) {
        cudaFree(slot.a);
        cudaFree(slot.b);
        cudaFree(slot.c);
        cudaFree(slot.d);
        for (cudaEvent_t event : slot.done)
            if (event)
                cudaEventDestroy(event);
    }
    for (cudaStream_t stream : pipeline->streams)
        if (stream)
            cudaStreamDestroy(stream);
    if (pipeline->handover)
        cudaEventDestroy(pipeline->handover);
    free(pipeline);
}

static size_t chunks_in(struct job job, size_t chunk)
{
    return (job.n + chunk - 1) / chunk;
}

/* The kth chunk, as a job of its own. The last one may be short. */
static struct job part_of(struct job job, size_t chunk, size_t k)
{
    const size_t first = k * chunk;
    const size_t n = min(chunk, job.n - first);
    return {job.a + first, job.b + first, job.c + first, job.d + first, n};
}

static cudaError_t upload(const struct slot *slot, struct job part, cudaStream_t stream)
{
    const size_t bytes = part.n * sizeof(float);
    TRY(cudaMemcpyAsync(slot->a, part.a, bytes, cudaMemcpyHostToDevice, stream));
    TRY(cudaMemcpyAsync(slot->b, part.b, bytes, cudaMemcpyHostToDevice, stream));
    return cudaMemcpyAsync(slot->c, part.c, bytes, cudaMemcpyHostToDevice, stream);
}

static cudaError_t compute(const struct slot *slot, struct job part, cudaStream_t stream)
{
    return fused_launch({slot->a, slot->b, slot->c, slot->d, part.n}, stream);
}

static cudaError_t download(const struct slot *slot, struct job part, cudaStream_t stream)
{
    return cudaMemcpyAsync(part.d, slot->d, part.n * sizeof(float), cudaMemcpyDeviceToHost, stream);
}

/* A slot is only ever used in one stream, whose order keeps its chunks apart. */
static cudaError_t take_turns(struct pipeline *pipeline, struct job job, size_t turns)
{
    for (size_t k = 0; k < chunks_in(job, pipeline->chunk); k++) {
        const struct job part = part_of(job, pipeline->chunk, k);
        const struct slot *slot = &pipeline->slots[k % turns];
        cudaStream_t stream = pipeline->streams[k % turns];
        TRY(upload(slot, part, stream));
        TRY(compute(slot, part, stream));
        TRY(download(slot, part, stream));
    }
    for (size_t turn = 0; turn < turns; turn++)
        TRY(cudaStreamSynchronize(pipeline->streams[turn]));
    return cudaSuccess;
}

cudaError_t pipeline_serial(struct pipeline *pipeline, struct job job)
{
    return take_turns(pipeline, job, 1);
}

cudaError_t pipeline_in_turns(struct pipeline *pipeline, struct job job)
{
    return take_turns(pipeline, job, SLOTS);
}

/* A wait is for the event's latest record so far. So one for a later stage is for the chunk that
 * had this slot before, even in an earlier job, and for nothing if there was none. */
static cudaError_t queue_stages(const cudaStream_t *streams, const struct slot *slot,
                                struct job part)
{
    /* a, b and c are free once the kernel has read them: the download need not have ended. */
    TRY(cudaStreamWaitEvent(streams[UP], slot->done[KERNEL]));
    TRY(upload(slot, part, streams[UP]));
    TRY(cudaEventRecord(slot->done[UP], streams[UP]));

    /* The kernel needs its inputs, and must not overwrite a d that is still on its way down. */
    TRY(cudaStreamWaitEvent(streams[KERNEL], slot->done[UP]));
    TRY(cudaStreamWaitEvent(streams[KERNEL], slot->done[DOWN]));
    TRY(compute(slot, part, streams[KERNEL]));
    TRY(cudaEventRecord(slot->done[KERNEL], streams[KERNEL]));

    TRY(cudaStreamWaitEvent(streams[DOWN], slot->done[KERNEL]));
    TRY(download(slot, part, streams[DOWN]));
    return cudaEventRecord(slot->done[DOWN], streams[DOWN]);
}

/* What goes into `later` from now on waits for all that is now in `earlier`. */
static cudaError_t hand_over(cudaEvent_t event, cudaStream_t earlier, cudaStream_t later)
{
    TRY(cudaEventRecord(event, earlier));
    return cudaStreamWaitEvent(later, event);
}

/* All of a job follows its first upload, and its last download follows all the rest. */
cudaError_t pipeline_in_stages(struct pipeline *pipeline, struct job job, cudaStream_t stream)
{
    TRY(hand_over(pipeline->handover, stream, pipeline->streams[UP]));
    for (size_t k = 0; k < chunks_in(job, pipeline->chunk); k++)
        TRY(queue_stages(pipeline->streams, &pipeline->slots[k % SLOTS],
                         part_of(job, pipeline->chunk, k)));
    return hand_over(pipeline->handover, pipeline->streams[DOWN], stream);
}
