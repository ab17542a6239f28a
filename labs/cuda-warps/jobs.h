/* Stretch: jobs of very different lengths. See warps.h too. */
#ifndef JOBS_H
#define JOBS_H

#include "warps.h"

static inline __host__ __device__ unsigned job_result(unsigned job, unsigned length)
{
    unsigned value = job + 1;
    for (unsigned round = 0; round < length; round++)
        value = (value ^ value >> 13) * 0x5bd1e995U;
    return value;
}

static const int JOB_THREADS = 256;
static const long FEWEST_JOBS_TAKEN = 16;
static const long MOST_JOBS_TAKEN = 512;

/* Sets results[i] to job_result(i, lengths[i]) for each i below n, once. Its last launch does that,
 * with `blocks` blocks of JOB_THREADS threads. blocks is from 1 to 65,535.
 *
 * No job belongs to a block in advance: whichever blocks get to run must finish them all. Use *next
 * as your counter; it holds garbage at first. With many jobs and few blocks, there is one atomic
 * call for every FEWEST_JOBS_TAKEN to MOST_JOBS_TAKEN jobs. */
void run_jobs(const unsigned *lengths, unsigned *results, size_t n, unsigned *next, int blocks);

#endif
