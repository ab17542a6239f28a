/* Uneven jobs, shared out while the kernel runs. */
#include "jobs.h"

/* Returns the first of 32 jobs that are now this warp's. */
static __device__ unsigned take_jobs(unsigned *next)
{
    unsigned first = 0;
    if (threadIdx.x % WARP == 0)
        first = atomicAdd(next, WARP);
    return __shfl_sync(ALL_LANES, first, 0);
}

/* The loop tests first, not job, so that a warp's lanes all leave it together. */
static __global__ void jobs_kernel(const unsigned *lengths, unsigned *results, size_t n,
                                   unsigned *next)
{
    for (unsigned first = take_jobs(next); first < n; first = take_jobs(next)) {
        const unsigned job = first + threadIdx.x % WARP;
        if (job < n)
            results[job] = job_result(job, lengths[job]);
    }
}

void run_jobs(const unsigned *lengths, unsigned *results, size_t n, unsigned *next, int blocks)
{
    cudaMemsetAsync(next, 0, sizeof *next);
    jobs_kernel<<<blocks, JOB_THREADS>>>(lengths, results, n, next);
}
