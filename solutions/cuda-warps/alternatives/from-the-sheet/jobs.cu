/* Each warp takes 32 jobs at a time from a counter. */
#include "jobs.h"

static __global__ void jobs_kernel(const unsigned *lengths, unsigned *results, size_t n,
                                   unsigned *next)
{
    const int lane = threadIdx.x % WARP;
    for (;;) {
        unsigned first = 0;
        if (lane == 0)
            first = atomicAdd(next, WARP);
        first = __shfl_sync(ALL_LANES, first, 0);
        if (first >= n)
            return;
        const unsigned job = first + lane;
        if (job < n)
            results[job] = job_result(job, lengths[job]);
    }
}

void run_jobs(const unsigned *lengths, unsigned *results, size_t n, unsigned *next, int blocks)
{
    cudaMemsetAsync(next, 0, sizeof *next);
    jobs_kernel<<<blocks, JOB_THREADS>>>(lengths, results, n, next);
}
