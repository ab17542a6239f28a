/* Checking and timing, for a CUDA lab's bench.cu and once.cu. */
#ifndef LABKIT_EVENTS_H
#define LABKIT_EVENTS_H

#include "timing.h"

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define MUST(call) must_succeed(call, #call)

static inline void must_succeed(cudaError_t error, const char *what)
{
    if (error == cudaSuccess)
        return;
    fprintf(stderr, "%s failed: %s. Does `make test` pass?\n", what, cudaGetErrorString(error));
    exit(1);
}

/* A launch reports a bad shape only through cudaGetLastError, and a crash only once it has ended.
 */
static inline void must_finish(const char *what)
{
    must_succeed(cudaGetLastError(), what);
    must_succeed(cudaDeviceSynchronize(), what);
}

/* The median time, in seconds, of the GPU's work for one call of work(). The calls are queued
 * without a pause, so the GPU never waits for the host, and the first few only warm it up. */
template <class Work> double events_seconds(const char *what, Work work)
{
    const int warm_ups = 3;
    const int runs = 21;
    cudaEvent_t events[runs + 1];
    for (cudaEvent_t &event : events)
        MUST(cudaEventCreate(&event));
    for (int run = -warm_ups; run <= runs; run++) {
        work();
        if (run >= 0)
            MUST(cudaEventRecord(events[run]));
    }
    must_finish(what);

    double seconds[runs];
    for (int run = 0; run < runs; run++) {
        float milliseconds = 0;
        MUST(cudaEventElapsedTime(&milliseconds, events[run], events[run + 1]));
        seconds[run] = milliseconds / 1e3;
    }
    for (cudaEvent_t event : events)
        MUST(cudaEventDestroy(event));
    return timing_median(seconds, runs);
}

/* The ceiling: gigabytes a second, read and written, of cudaMemcpy within the device. */
static inline double events_copy_rate(void *to, const void *from, size_t bytes)
{
    const auto copy = [&] { MUST(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice)); };
    return 2.0 * (double)bytes / events_seconds("cudaMemcpy", copy) / 1e9;
}

static inline cudaDeviceProp events_device(void)
{
    cudaDeviceProp device;
    MUST(cudaGetDeviceProperties(&device, 0));
    return device;
}

#endif
