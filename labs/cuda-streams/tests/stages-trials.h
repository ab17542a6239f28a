/* What the tests of task 5 try. */
#ifndef STAGES_TRIALS_H
#define STAGES_TRIALS_H

#include "trials.h"

/* The caller's stream. It is made first, so messages call it stream 1. */
static cudaStream_t caller;

static cudaStream_t new_stream(void)
{
    cudaStream_t stream;
    CHECK_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

static cudaError_t run_and_wait(struct pipeline *pipeline, struct job job)
{
    TRY(pipeline_in_stages(pipeline, job, caller));
    CHECK(job.n == 0 || kernels_counts().steps == 0 || streams_unfinished(),
          "It made the host wait for the job. It should only queue the work.");
    return cudaStreamSynchronize(caller);
}

static const struct method IN_STAGES = {"pipeline_in_stages", run_and_wait,
                                        "The stream that it was given is empty"};

static void try_stages_right(void)
{
    caller = new_stream();
    expect_awkward_jobs(&IN_STAGES);
    expect_some_overlap(&IN_STAGES);
    CHECK_CUDA(cudaStreamDestroy(caller));
    expect_nothing_left();
    caller = NULL;
    expect_huge_jobs(&IN_STAGES);
}

/* The inputs are still on their way to the host when the job is queued, and d is fetched from there
 * straight after it. */
static void expect_in_order(const struct subject *subject, cudaStream_t stream, size_t n)
{
    check_trying("calling pipeline_in_stages with n = %zu and chunk = %zu, in %s, between\n"
                 "the test's copies that fill a, b and c and one that reads d",
                 n, subject->chunk, stream ? "stream 1" : "the default stream");
    struct host_job host = host_job_make(n);
    const size_t bytes = (n + 1) * sizeof(float);
    float *kept = NULL;
    CHECK_CUDA(cudaMalloc(&kept, bytes));
    for (int k = 0; k < 3; k++) {
        CHECK_CUDA(cudaMemcpyAsync(kept, host.arrays[k], bytes, cudaMemcpyDefault, stream));
        CHECK_CUDA(cudaMemcpyAsync(host.arrays[k], kept, bytes, cudaMemcpyDefault, stream));
    }
    cudaEvent_t filled;
    CHECK_CUDA(cudaEventCreate(&filled));
    CHECK_CUDA(cudaEventRecord(filled, stream));
    CHECK_CUDA(pipeline_in_stages(subject->pipeline, host.job, stream));
    CHECK(cudaEventQuery(filled) == cudaErrorNotReady,
          "It made the host wait for the GPU. Only streams may wait, for events.");
    CHECK_CUDA(cudaMemcpyAsync(kept, host.arrays[3], bytes, cudaMemcpyDefault, stream));
    CHECK_CUDA(cudaStreamSynchronize(stream));
    expect_done(&host);
    CHECK_CUDA(cudaEventDestroy(filled));
    CHECK_CUDA(cudaFree(kept));
    host_job_free(&host);
}

static void expect_back_to_back(const struct subject *subject, cudaStream_t other, size_t n)
{
    check_trying("queuing two jobs with n = %zu and chunk = %zu, in streams 1 and 2", n,
                 subject->chunk);
    struct host_job first = host_job_make(n);
    struct host_job second = host_job_make(n);
    float *kept = NULL;
    CHECK_CUDA(cudaMalloc(&kept, sizeof(float)));
    cudaEvent_t ahead;
    CHECK_CUDA(cudaEventCreate(&ahead));
    kernels_reset();
    streams_reset(costs_for(1));
    /* A host that waits for any part of the first job has waited for this copy too. */
    CHECK_CUDA(cudaMemcpyAsync(kept, first.job.a, sizeof(float), cudaMemcpyDefault, caller));
    CHECK_CUDA(cudaEventRecord(ahead, caller));
    CHECK_CUDA(pipeline_in_stages(subject->pipeline, first.job, caller));
    CHECK_CUDA(pipeline_in_stages(subject->pipeline, second.job, other));
    CHECK(cudaEventQuery(ahead) == cudaErrorNotReady,
          "It made the host wait for the first job. Only streams may wait, for events.");
    CHECK_CUDA(cudaStreamSynchronize(caller));
    expect_kernels_off_host();
    expect_done(&first);
    CHECK_CUDA(cudaStreamSynchronize(other));
    expect_done(&second);
    expect_through_device(subject, 2 * n);
    CHECK_CUDA(cudaEventDestroy(ahead));
    CHECK_CUDA(cudaFree(kept));
    host_job_free(&first);
    host_job_free(&second);
}

/* More than a small ring of events would hold, and the second is empty. */
static void expect_many_queued(const struct subject *subject, cudaStream_t other)
{
    struct host_job jobs[18];
    const size_t count = sizeof jobs / sizeof *jobs;
    for (size_t i = 0; i < count; i++)
        jobs[i] = host_job_make(i == 1 ? 0 : 3);
    check_trying("queuing %zu jobs at once, in streams 1 and 2 and the default one", count);
    const cudaStream_t streams[] = {caller, other, other, NULL};
    for (size_t i = 0; i < count; i++)
        CHECK_CUDA(pipeline_in_stages(subject->pipeline, jobs[i].job, streams[i % 4]));
    for (size_t i = 0; i < count; i++) {
        CHECK_CUDA(cudaStreamSynchronize(streams[i % 4]));
        expect_done(&jobs[i]);
    }
    for (struct host_job &job : jobs)
        host_job_free(&job);
}

static void try_stages_in_order(void)
{
    caller = new_stream();
    cudaStream_t other = new_stream();
    const struct subject subject = subject_make(CHUNK);
    CHECK_CUDA(cudaDeviceSynchronize());
    for (const size_t n :
         {CHUNK - 1, 2 * CHUNK, 4 * CHUNK + 1, CHUNK + seeded_size(1, CHUNK - 1)}) {
        expect_in_order(&subject, caller, n);
        expect_in_order(&subject, NULL, n);
        expect_back_to_back(&subject, other, n);
    }
    expect_many_queued(&subject, other);
    pipeline_destroy(subject.pipeline);
}

static void try_stages_overlap(void)
{
    caller = new_stream();
    expect_target(&IN_STAGES);
}

#endif
