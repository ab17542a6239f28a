/* The results that the tests expect, on the CPU and on a GPU. */
#ifndef EXPECT_H
#define EXPECT_H

#include "checkers/core/failures.h"
#include "checkers/cuda/arrays.h"
#include "checkers/cuda/sampling.h"
#include "pipeline.h"

/* Inputs are quarters, and small enough that a * b + c is exact, whether or not it is rounded in
 * between. */
static const uint32_t LIMIT = 2000;
static const float QUARTERS = 4;

/* From least to most. Each call gives another. */
static inline size_t seeded_size(uint32_t least, uint32_t most)
{
    static struct generator numbers = {~check_seed()};
    return least + generator_below(&numbers, most - least + 1);
}

static inline void expect_results(struct job job)
{
    for (size_t i = 0; i < job.n; i++) {
        const float wanted = job.a[i] * job.b[i] + job.c[i];
        CHECK(job.d[i] == wanted, "d[%zu] is %.11g, but %.11g * %.11g + %.11g is %.11g.%s", i,
              job.d[i], job.a[i], job.b[i], job.c[i], wanted,
              isnan(job.d[i]) ? "\nIt was never written, or comes from a buffer that never was."
                              : "");
    }
}

/* Calls launch(job) on arrays on the device, of which the kth starts skips[k] floats in. */
template <class Launch> void expect_on_device(size_t n, const size_t (&skips)[4], Launch launch)
{
    struct generator numbers = {check_seed() + n};
    struct floats arrays[] = {floats_fractions("a", skips[0] + n, LIMIT, QUARTERS, &numbers),
                              floats_fractions("b", skips[1] + n, LIMIT, QUARTERS, &numbers),
                              floats_fractions("c", skips[2] + n, LIMIT, QUARTERS, &numbers),
                              floats_poisoned("d", skips[3] + n)};
    CHECK_CUDA(cudaDeviceSynchronize());
    launch({arrays[0].device + skips[0], arrays[1].device + skips[1], arrays[2].device + skips[2],
            arrays[3].device + skips[3], n});
    float *d = floats_download(&arrays[3]);
    for (size_t i = 0; i < skips[3]; i++)
        CHECK(isnan(d[i]), "A float just before d[0] was overwritten.");
    expect_results({arrays[0].host + skips[0], arrays[1].host + skips[1], arrays[2].host + skips[2],
                    d + skips[3], n});
    free(d);
    floats_expect_unchanged("a", &arrays[0]);
    floats_expect_unchanged("b", &arrays[1]);
    floats_expect_unchanged("c", &arrays[2]);
    for (struct floats &array : arrays)
        floats_free(&array);
}

static inline void expect_fused(size_t n, const size_t (&skips)[4])
{
    check_trying("calling fused_launch with n = %zu, on arrays that start %zu, %zu, %zu and %zu "
                 "floats in",
                 n, skips[0], skips[1], skips[2], skips[3]);
    expect_on_device(n, skips, [](struct job job) { CHECK_CUDA(fused_launch(job, NULL)); });
}

/* In 32 bits, it would seem to be 5. */
static const size_t HUGE_COUNT = ((size_t)1 << 33) + 5;

/* Calls run(job) on arrays far too large to fill. Only more of these may follow in a test. */
template <class Run> void expect_huge_job(enum sampling_memory memory, size_t n, Run run)
{
    const auto array = [&](const char *name) {
        return (float *)sampling_array(name, n * sizeof(float), memory);
    };
    const struct job job = {array("a"), array("b"), array("c"), array("d"), n};
    run(job);
    sampling_expect_read(job.a);
    sampling_expect_read(job.b);
    sampling_expect_read(job.c);
    sampling_expect_written(job.d);
}

/* Ends a round of failures_next, in which the student's function returned `error`. True if no call
 * was made to fail. */
static inline bool expect_reported(cudaError_t error)
{
    const bool failed = failures_stop();
    CHECK(!failed || error != cudaSuccess, "A call failed, yet it returned cudaSuccess.");
    CHECK(failed || error == cudaSuccess, "Nothing failed, yet it returned the error \"%s\".",
          cudaGetErrorString(error));
    return !failed;
}

/* a, b, c and d on the host, each with one float to spare in front. */
struct host_job {
    float *arrays[4];
    bool pinned;
    uint64_t seed;
    struct job job;
};

static inline float host_input(const struct host_job *host, int k, size_t i)
{
    return ((float)(generator_mix(host->seed + 3 * i + k) % (2 * LIMIT + 1)) - (float)LIMIT) /
           QUARTERS;
}

static inline struct host_job host_job_make(size_t n, bool pinned = true)
{
    static uint64_t made;
    struct host_job host = {{}, pinned, generator_mix(check_seed() + made++), {}};
    for (int k = 0; k < 4; k++) {
        if (pinned)
            CHECK_CUDA(pinned_allocate(&host.arrays[k], n + 1));
        else
            host.arrays[k] = floats_on_host(n + 1);
        CHECK(host.arrays[k], "pinned_allocate returned cudaSuccess, but did not set *array.");
#ifdef LABKIT_CUDA_RUNTIME_H
        static const char *const names[] = {"the host's a", "the host's b", "the host's c",
                                            "the host's d"};
        kernels_name(host.arrays[k], names[k]);
#endif
        for (size_t i = 0; i <= n; i++)
            host.arrays[k][i] = k < 3 ? host_input(&host, k, i) : NAN;
    }
    host.job = {host.arrays[0] + 1, host.arrays[1] + 1, host.arrays[2] + 1, host.arrays[3] + 1, n};
    return host;
}

static inline void host_job_free(struct host_job *host)
{
    for (float *array : host->arrays) {
        if (host->pinned)
            pinned_free(array);
        else
            free(array);
    }
}

static inline void expect_done(const struct host_job *host)
{
    expect_results(host->job);
    CHECK(isnan(host->arrays[3][0]), "The float just before d[0] was overwritten.");
    for (int k = 0; k < 3; k++)
        for (size_t i = 0; i <= host->job.n; i++)
            CHECK(host->arrays[k][i] == host_input(host, k, i), "It changed %c, which is an input.",
                  "abc"[k]);
}

#endif
