/* Task 5: events. */
#include "stages-trials.h"

TASK(5);
CHECKER(cuda);

TEST(stages_right, 9, "pipeline_in_stages queues overlapping work, and uses no buffer too early")
{
    try_stages_right();
}

TEST(stages_in_order, 7, "a job keeps its place in the caller's stream, and behind earlier jobs")
{
    try_stages_in_order();
}

TEST(stages_overlap, 8, "it too takes little longer than its slowest stage")
{
    try_stages_overlap();
}

TEST(stages_failed_calls, 1, "it too reports a copy or a launch that fails")
{
    expect_errors_reported(&IN_STAGES);
}
