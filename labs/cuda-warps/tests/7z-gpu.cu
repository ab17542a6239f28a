/* The queue on a real GPU, where blocks compete for it. */
#include "expect.h"

TASK(7);
CHECKER(gpu);

TEST(jobs_on_a_gpu, 0, "run_jobs is right when its blocks run at once")
{
    for (const int blocks : {1, 500, 65535})
        expect_runs_jobs(3000017, blocks, "");
}
