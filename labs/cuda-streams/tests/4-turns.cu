/* Task 4: two streams in turn. */
#include "trials.h"

TASK(4);
CHECKER(cuda);

static const struct method IN_TURNS = {"pipeline_in_turns", pipeline_in_turns, "It has returned"};

TEST(turns_right, 10, "pipeline_in_turns overlaps chunks, and uses no buffer too early")
{
    expect_awkward_jobs(&IN_TURNS);
    expect_some_overlap(&IN_TURNS);
    expect_nothing_left();
    expect_errors_reported(&IN_TURNS);
}

TEST(turns_overlap, 10, "it takes little longer than its slowest stage")
{
    expect_target(&IN_TURNS);
}
