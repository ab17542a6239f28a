/* What streams.h reports. Each time is worked out in the comment above its case. */
#include "cases.h"
#include "checkers/cuda/streams.h"

static const size_t SLOT = 128;

__global__ void touch(int *cell)
{
    *cell += 1;
}

/* With 10 for a call, a chunk takes 110 to go up, 10 + 8 * 5 = 50 in the kernel and 30 to come
 * down. Chunks take turns among the streams. */
static stream_counts run_chunks(int chunks, int stream_count, bool pinned = true)
{
    static char pageable[4 * SLOT];
    char *host = pageable;
    if (pinned)
        cudaMallocHost(&host, chunks * SLOT);
    cudaStream_t streams[4];
    for (int i = 0; i < stream_count; i++)
        cudaStreamCreate(&streams[i]);
    zeros(1000);
    streams_reset({10, 5});
    char *device = fresh<char>(chunks * SLOT);
    for (int i = 0; i < chunks; i++) {
        cudaStream_t stream = streams[i % stream_count];
        cudaMemcpyAsync(device + i * SLOT, host + i * SLOT, 100, cudaMemcpyDefault, stream);
        touch<<<1, 1, 0, stream>>>((int *)(device + i * SLOT));
        cudaMemcpyAsync(host + i * SLOT, device + i * SLOT, 20, cudaMemcpyDefault, stream);
    }
    return streams_counts();
}

/* 3 * (110 + 50 + 30) */
CASE(one_stream, 0, "No fault")
{
    const stream_counts counts = run_chunks(3, 1);
    assert(counts.elapsed == 570 && counts.most_device_bytes == 3 * SLOT);
    assert(counts.busy[ENGINE_UP] == 330 && counts.bytes[ENGINE_UP] == 300);
    assert(counts.busy[ENGINE_KERNELS] == 150 && counts.operations[ENGINE_KERNELS] == 3);
    assert(counts.busy[ENGINE_DOWN] == 90 && counts.bytes[ENGINE_DOWN] == 60);
    assert(!streams_pageable() && counts.host_accesses == 0);
}

/* 3 * 110 + 50 + 30. The picture has 72 cells for that, so an upload has 19 or 20. */
CASE(two_streams, 0, "to device 1111111111111111111222222222222222222221111111111111111111....")
{
    assert(run_chunks(3, 2).elapsed == 410);
    puts(streams_picture());
}

/* 3 * (210 + 50 + 50), since the host waits for each copy. */
CASE(pageable, 0, "the copy to the device at", "in stream 1")
{
    assert(run_chunks(3, 3, false).elapsed == 930);
    puts(streams_pageable());
}

/* Stream 1 has a memset from 0 to 100, and an upload from 100 to 150. Of stream 2's uploads, one of
 * 60 fits before that, and one of 50 does not: it ends at 200. The host waits for all of it, so a
 * download of 5 ends at 205. */
CASE(gaps, 0, "No fault")
{
    char *host;
    cudaMallocHost(&host, 100);
    char *device = fresh<char>(200);
    cudaStream_t one, two;
    cudaStreamCreate(&one);
    cudaStreamCreate(&two);
    streams_reset({0, 1});
    cudaMemsetAsync(device, 0, 100, one);
    cudaMemcpyAsync(device, host, 50, cudaMemcpyDefault, one);
    cudaMemcpyAsync(device + 100, host, 60, cudaMemcpyDefault, two);
    assert(streams_counts().elapsed == 150);
    cudaMemcpyAsync(device + 100, host, 50, cudaMemcpyDefault, two);
    assert(streams_counts().elapsed == 200);
    cudaStreamSynchronize(two);
    cudaMemcpyAsync(host, device, 5, cudaMemcpyDefault, one);
    assert(streams_counts().elapsed == 205);
}

CASE(loose_ends, 0, "No fault")
{
    int *host;
    cudaMallocHost(&host, sizeof *host);
    *host = 0;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaStreamCreate(&stream);
    cudaEventCreate(&event);
    touch<<<1, 1, 0, stream>>>(host);
    assert(streams_counts().host_accesses == 2 && streams_counts().most_device_bytes == 0);
    assert(strstr(streams_leak(), "the stream from"));
    cudaEventRecord(event, stream);
    cudaStreamDestroy(stream);
    assert(strstr(streams_leak(), "the event from") && strstr(streams_unfinished(), "the kernel"));
    cudaEventSynchronize(event);
    cudaEventDestroy(event);
    assert(!streams_leak() && !streams_unfinished());
}
