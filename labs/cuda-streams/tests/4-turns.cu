/* Task 4: two streams in turn. */
#include "turns-trials.h"

TASK(4);
CHECKER(cuda);

TEST(turns_right, 9, "pipeline_in_turns overlaps chunks, and uses no buffer too early")
{
    try_turns_right();
}

TEST(turns_overlap, 10, "it takes little longer than its slowest stage")
{
    try_turns_overlap();
}

TEST(turns_failed_calls, 1, "it reports a copy or a launch that fails")
{
    expect_errors_reported(&IN_TURNS);
}
