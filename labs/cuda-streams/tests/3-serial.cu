/* Task 3: pinned memory, and a job in chunks. */
#include "trials.h"

TASK(3);
CHECKER(cuda);

static const struct method SERIAL = {"pipeline_serial", pipeline_serial, "It has returned"};

TEST(memory_pinned, 4, "pinned_allocate gives pinned memory, and pinned_free frees it")
{
    for (const size_t n : {1, 1009}) {
        check_trying("copying %zu floats from pinned_allocate to the device", n);
        float *array = NULL;
        CHECK_CUDA(pinned_allocate(&array, n));
        struct floats target = floats_poisoned("the test's array", n);
        streams_reset(costs_for(1));
        CHECK_CUDA(cudaMemcpy(target.device, array, n * sizeof(float), cudaMemcpyDefault));
        CHECK(!streams_pageable(), "That memory is pageable, so every copy will hold up the host.");
        CHECK(streams_counts().bytes[ENGINE_UP] > 0,
              "That memory is managed, or on the device. It should be pinned, on the host.");
        floats_free(&target);
        pinned_free(array);
        expect_nothing_left();
    }
}

TEST(serial_right, 10, "pipeline_serial does jobs of any length in a few small buffers")
{
    expect_awkward_jobs(&SERIAL);
    const struct subject subject = subject_make(CHUNK);
    expect_job(&SERIAL, &subject, 3 * CHUNK + 7, 1, false);
    pipeline_destroy(subject.pipeline);
}

TEST(serial_cleans_up, 3, "pipeline_destroy leaves no memory, stream or event behind")
{
    const struct subject subject = subject_make(CHUNK);
    expect_job(&SERIAL, &subject, 2 * CHUNK + 1);
    check_trying("calling pipeline_destroy");
    pipeline_destroy(subject.pipeline);
    expect_nothing_left();
}

TEST(serial_reports_errors, 3, "an allocation, a copy or a launch that fails is reported")
{
    expect_errors_reported(&SERIAL);
    check_trying("making the allocation in pinned_allocate fail");
    float *array = NULL;
    kernels_break_call(1);
    const cudaError_t error = pinned_allocate(&array, 1);
    CHECK(!kernels_broken_call() || error != cudaSuccess, "It returned cudaSuccess.");
}
