/* A whole block takes its jobs at once. */
#include "jobs.h"

static __global__ void jobs_kernel(const unsigned *lengths, unsigned *results, size_t n,
                                   unsigned *next)
{
    __shared__ unsigned taken;
    for (;;) {
        if (threadIdx.x == 0)
            taken = atomicAdd(next, JOB_THREADS);
        __syncthreads();
        const unsigned first = taken;
        __syncthreads();
        if (first >= n)
            break;
        const unsigned job = first + threadIdx.x;
        if (job < n)
            results[job] = job_result(job, lengths[job]);
    }
}

void run_jobs(const unsigned *lengths, unsigned *results, size_t n, unsigned *next, int blocks)
{
    cudaMemset(next, 0, sizeof *next);
    jobs_kernel<<<blocks, JOB_THREADS>>>(lengths, results, n, next);
}
