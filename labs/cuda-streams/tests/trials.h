/* What the tests expect of a pipeline, from the checker's graph of copies and launches. */
#ifndef TRIALS_H
#define TRIALS_H

#include "checkers/cuda/streams.h"
#include "expect.h"

#include <initializer_list>

static const size_t CHUNK = 500;
static const size_t MOST_CHUNKS = 1 << 30;

/* One of the three ways to do a job. `run` returns when the job should be complete. */
struct method {
    const char *name;
    cudaError_t (*run)(struct pipeline *, struct job);
    const char *when_done;
};

/* A pipeline, with what it was allowed and what it took when it was made. */
struct subject {
    struct pipeline *pipeline;
    size_t chunk;
    size_t held;
};

/* The costs in pipeline.h. The kernel asks for 4 arrays in the time of `kernel_time` copies. */
static inline struct stream_costs costs_for(double kernel_time)
{
    return {CHUNK * sizeof(float) / 200.0, kernel_time / 4};
}

static inline struct subject subject_make(size_t chunk)
{
    check_trying("calling pipeline_create with chunk = %zu", chunk);
    struct subject subject = {NULL, chunk, 0};
    streams_reset(costs_for(1));
    CHECK_CUDA(pipeline_create(&subject.pipeline, chunk));
    subject.held = streams_counts().most_device_bytes;
    return subject;
}

static inline void expect_nothing_left(void)
{
    CHECK(!kernels_leak(), "The memory from %s was never freed.", kernels_leak());
    CHECK(!streams_leak(), "It never destroyed %s.", streams_leak());
}

/* This comes before the results, which a download may have spoilt by overwriting the kernel's. */
static inline void expect_kernels_off_host(void)
{
    CHECK(streams_counts().host_accesses == 0,
          "Kernels use pinned or managed memory directly, %ld times. Copy each chunk to\n"
          "buffers from cudaMalloc, and give fused_launch a job that points at those.",
          streams_counts().host_accesses);
}

/* Since the last resets, n elements have gone through the device, within the memory allowed. */
static inline void expect_through_device(const struct subject *subject, size_t n)
{
    const struct stream_counts counts = streams_counts();
    const size_t bytes = n * sizeof(float);
    const struct kernel_counts kernels = kernels_counts();
    CHECK(kernels.loads.bytes >= 3 * (long)bytes && kernels.stores.bytes >= (long)bytes,
          "The result is right, but kernels load %ld bytes and store %ld, where the job needs\n"
          "%zu and %zu. Do all of it on the GPU.",
          kernels.loads.bytes, kernels.stores.bytes, 3 * bytes, bytes);
    CHECK(counts.bytes[ENGINE_UP] >= 3 * bytes && counts.bytes[ENGINE_DOWN] >= bytes,
          "The result is right, but it copies %zu bytes to the device and %zu back, where the\n"
          "job needs %zu and %zu.",
          counts.bytes[ENGINE_UP], counts.bytes[ENGINE_DOWN], 3 * bytes, bytes);
    const size_t allowed = MOST_BUFFERS * subject->chunk * sizeof(float) + SPARE_BYTES;
    CHECK(subject->held + counts.most_device_bytes <= allowed,
          "The result is right, but it holds %zu bytes on the device, and may hold %zu.\n"
          "Use the same few buffers for every chunk.",
          subject->held + counts.most_device_bytes, allowed);
}

/* Afterwards, streams_counts describes this job alone. */
static inline void expect_job(const struct method *method, const struct subject *subject, size_t n,
                              double kernel_time = 1, bool pinned = true)
{
    check_trying("calling %s with n = %zu and chunk = %zu%s", method->name, n, subject->chunk,
                 pinned ? "" : ", on pageable arrays");
    struct host_job host = host_job_make(n, pinned);
    kernels_reset();
    streams_reset(costs_for(kernel_time));
    const cudaError_t error = method->run(subject->pipeline, host.job);
    CHECK(error == cudaSuccess, "%s gave the error \"%s\".%s", method->name,
          cudaGetErrorString(error),
          error == cudaErrorInvalidResourceHandle
              ? "\nDid pipeline_create make every stream and event, and do they still exist?"
              : "");
    CHECK(!streams_unfinished(), "%s, but nothing has waited for\n%s.", method->when_done,
          streams_unfinished());
    expect_kernels_off_host();
    expect_done(&host);
    expect_through_device(subject, n);
    host_job_free(&host);
}

/* Several pipelines exist at once, and each does several jobs. */
static inline void expect_awkward_jobs(const struct method *method)
{
    const struct subject usual = subject_make(CHUNK);
    const struct subject odd = subject_make(37);
    const struct subject tiny = subject_make(1);
    for (const size_t n : {CHUNK, 2 * CHUNK, 5 * CHUNK, CHUNK + 1, 6 * CHUNK - 1, CHUNK - 1})
        expect_job(method, &usual, n);
    for (const size_t n : {1, 0, 101, 1009})
        expect_job(method, &odd, n);
    expect_job(method, &tiny, 7);
    const struct subject large = subject_make(30011);
    expect_job(method, &large, 100003);
    const struct subject seeded = subject_make(seeded_size(40, 400));
    expect_job(method, &seeded, seeded.chunk * 2 + seeded_size(1, 400));
    check_trying("calling pipeline_destroy");
    pipeline_destroy(odd.pipeline);
    pipeline_destroy(tiny.pipeline);
    pipeline_destroy(large.pipeline);
    pipeline_destroy(seeded.pipeline);
    expect_job(method, &usual, 3 * CHUNK + 1);
    check_trying("calling pipeline_destroy");
    pipeline_destroy(usual.pipeline);
}

/* The modelled time of a long job, over that of its slowest stage. */
static inline double time_over_slowest(const struct method *method, double kernel_time)
{
    const size_t n = 40 * CHUNK - 11;
    const struct subject subject = subject_make(CHUNK);
    expect_job(method, &subject, n, kernel_time);
    CHECK(!streams_pageable(),
          "The result is right, but pageable memory holds up the host, first in\n%s.",
          streams_pageable());
    const double elapsed = streams_counts().elapsed;
    pipeline_destroy(subject.pipeline);
    return elapsed / (fmax(3, kernel_time) * (double)(n * sizeof(float)));
}

/* A long job's operations are too thin to see. */
static inline const char *short_picture(const struct method *method, double kernel_time)
{
    const struct subject subject = subject_make(CHUNK);
    expect_job(method, &subject, 6 * CHUNK, kernel_time);
    pipeline_destroy(subject.pipeline);
    check_trying("timing %s on about 40 chunks, and drawing it on 6", method->name);
    return streams_picture();
}

static inline void expect_some_overlap(const struct method *method)
{
    time_over_slowest(method, 1);
    const struct stream_counts counts = streams_counts();
    CHECK(counts.elapsed <
              counts.busy[ENGINE_UP] + counts.busy[ENGINE_KERNELS] + counts.busy[ENGINE_DOWN],
          "The result is right, but nothing overlaps.\n%s", short_picture(method, 1));
}

static inline void expect_target(const struct method *method)
{
    for (const double kernel_time : {1, 6}) {
        const double ratio = time_over_slowest(method, kernel_time);
        CHECK(ratio <= MOST_OVER_SLOWEST,
              "The result is right, but with stages of 3, %.0f and 1 it takes %.2f times as long "
              "as the\nslowest alone. The target is at most %.2f.\n%s",
              kernel_time, ratio, MOST_OVER_SLOWEST, short_picture(method, kernel_time));
    }
}

static inline void expect_huge_job_done(const struct method *method, size_t n, size_t chunk)
{
    expect_huge_job(SAMPLING_PINNED, n, [&](struct job job) {
        const struct subject subject = subject_make(chunk);
        check_trying("calling %s with n = %zu and chunk = %zu", method->name, n, chunk);
        kernels_reset();
        CHECK_CUDA(method->run(subject.pipeline, job));
        pipeline_destroy(subject.pipeline);
    });
}

/* First a chunk's length needs over 32 bits, then only its offset does, and then the chunks are as
 * many as can be. It comes last in a test. */
static inline void expect_huge_jobs(const struct method *method)
{
    const size_t chunk = 9;
    expect_huge_job_done(method, HUGE_COUNT, HUGE_COUNT / 2 + 1);
    expect_huge_job_done(method, HUGE_COUNT + HUGE_COUNT / 4, HUGE_COUNT / 70);
    expect_huge_job_done(method, MOST_CHUNKS * chunk - 4, chunk);
}

/* Makes each allocation, copy and launch of a short job fail in turn. */
static inline void expect_errors_reported(const struct method *method)
{
    struct host_job host = host_job_make(50);
    while (failures_next()) {
        check_trying("calling pipeline_create, then %s", method->name);
        for (size_t i = 0; i < host.job.n; i++)
            host.job.d[i] = NAN;
        struct pipeline *pipeline = NULL;
        const cudaError_t error = pipeline_create(&pipeline, 20);
        if (expect_reported(error != cudaSuccess ? error : method->run(pipeline, host.job)))
            expect_done(&host);
        CHECK_CUDA(cudaDeviceSynchronize());
        if (error == cudaSuccess)
            pipeline_destroy(pipeline);
        cudaGetLastError();
    }
    host_job_free(&host);
}

#endif
