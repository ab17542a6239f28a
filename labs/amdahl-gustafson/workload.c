/* The workload, on a team of threads. */
#include "workload.h"

#include <omp.h>

struct scores workload_parallel(const struct workload *workload, int threads)
{
    /* TODO(task 3): start from the body of workload_serial, and share out what can be shared. */
    (void)threads;
    return workload_serial(workload);
}
