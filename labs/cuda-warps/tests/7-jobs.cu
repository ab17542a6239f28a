/* Task 7, a stretch: persistent threads. Blocks run one at a time here, so one empties the queue.
 */
#include "costs.h"

TASK(7);
CHECKER(cuda);

TEST(jobs_any_grid, 0, "run_jobs does each job once, on the grid that it is given")
{
    for (const size_t n : awkward_sizes().each) {
        for (const int blocks : {1, 5}) {
            expect_runs_jobs(n, blocks, "");
            const struct kernel_launches launch = kernels_launches();
            CHECK(n == 0 || (launch.blocks == blocks && launch.threads_in_block == JOB_THREADS),
                  "The result is right, but it launches <<<%ld, %ld>>>, not <<<%d, %d>>>.",
                  launch.blocks, launch.threads_in_block, blocks, JOB_THREADS);
            const long stored = kernels_counts().stores.bytes / (long)sizeof(unsigned);
            CHECK(stored <= (long)n + WARP,
                  "The result is right, but it stores %ld results for %zu jobs.", stored, n);
        }
    }

    trying_largest("run_jobs");
    const unsigned *lengths = sparse<unsigned>("lengths", LARGEST);
    unsigned *results = sparse<unsigned>("results", LARGEST);
    run_jobs(lengths, results, LARGEST, sparse<unsigned>("next", 1), 65535);
    sampling_expect_written(results);
}

TEST(jobs_queued, 0, "the blocks that run take over the jobs of those that are held up")
{
    const size_t n = 30011;
    kernels_sample_blocks(1);
    expect_runs_jobs(n, 6, ", of which only the first and last run");
    expect_few_atomics(n, FEWEST_JOBS_TAKEN);
    const long atomics = kernels_counts().atomics;
    CHECK(atomics >= (long)n / MOST_JOBS_TAKEN,
          "The result is right, but it makes only %ld atomic calls. Take at most %ld jobs with "
          "each,\n"
          "or one block may be left with all the long ones.",
          atomics, MOST_JOBS_TAKEN);
}
