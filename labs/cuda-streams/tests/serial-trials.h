/* What the tests of task 3 try. */
#ifndef SERIAL_TRIALS_H
#define SERIAL_TRIALS_H

#include "trials.h"

static const struct method SERIAL = {"pipeline_serial", pipeline_serial, "It has returned"};

static void try_memory_pinned(void)
{
    const size_t sizes[] = {1, 1009, seeded_size(2, 1008)};
    for (const size_t n : sizes) {
        check_trying("copying an array from pinned_allocate to the device, with n = %zu", n);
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

    check_trying("copying an array from pinned_allocate to the device, with n = %zu", HUGE_COUNT);
    void *target = sampling_array("the test's array", HUGE_COUNT * sizeof(float), SAMPLING_DEVICE);
    float *array = NULL;
    CHECK_CUDA(pinned_allocate(&array, HUGE_COUNT));
    CHECK_CUDA(cudaMemcpy(target, array, HUGE_COUNT * sizeof(float), cudaMemcpyDefault));
    pinned_free(array);
}

static void try_serial_right(void)
{
    expect_awkward_jobs(&SERIAL);
    const struct subject subject = subject_make(CHUNK);
    expect_job(&SERIAL, &subject, 3 * CHUNK + 7, 1, false);
    pipeline_destroy(subject.pipeline);
    expect_huge_jobs(&SERIAL);
}

static void try_serial_cleans_up(void)
{
    const struct subject subject = subject_make(CHUNK);
    expect_job(&SERIAL, &subject, 2 * CHUNK + 1);
    check_trying("calling pipeline_destroy");
    pipeline_destroy(subject.pipeline);
    expect_nothing_left();
}

static void try_serial_failed_calls(void)
{
    expect_errors_reported(&SERIAL);
    while (failures_next()) {
        check_trying("calling pinned_allocate");
        float *array = NULL;
        if (expect_reported(pinned_allocate(&array, 1)))
            pinned_free(array);
    }
}

#endif
