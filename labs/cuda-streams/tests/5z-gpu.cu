/* The same answers at large sizes on a real GPU, if there is one. */
#include "expect.h"

#include <initializer_list>

TASK(5);
CHECKER(gpu);

static cudaError_t in_stages(struct pipeline *pipeline, struct job job)
{
    TRY(pipeline_in_stages(pipeline, job, NULL));
    return cudaStreamSynchronize(NULL);
}

static void expect_large(const char *name, cudaError_t (*run)(struct pipeline *, struct job))
{
    const size_t n = 10000019;
    for (const size_t chunk : {10007, 1 << 20}) {
        check_trying("calling %s with n = %zu and chunk = %zu", name, n, chunk);
        struct host_job host = host_job_make(n);
        struct pipeline *pipeline = NULL;
        CHECK_CUDA(pipeline_create(&pipeline, chunk));
        CHECK_CUDA(run(pipeline, host.job));
        CHECK(!isnan(host.job.d[n - 1]), "The last float of d has not been written.");
        expect_done(&host);
        pipeline_destroy(pipeline);
        host_job_free(&host);
    }
}

TEST(on_a_gpu, 0, "all of it is right at large sizes on a real GPU")
{
    expect_fused(10000019, {0, 1, 2, 3});
    expect_large("pipeline_serial", pipeline_serial);
    expect_large("pipeline_in_turns", pipeline_in_turns);
    expect_large("pipeline_in_stages", in_stages);
}
