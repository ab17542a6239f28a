/* Task 4: the shipped trials, whose inputs already come from the seed. */
#include "tests/turns-trials.h"

TASK(4);
CHECKER(cuda);

TEST(turns_right, 10, "pipeline_in_turns overlaps chunks, and uses no buffer too early")
{
    try_turns_right();
}

TEST(turns_overlap, 10, "it takes little longer than its slowest stage")
{
    try_turns_overlap();
}
