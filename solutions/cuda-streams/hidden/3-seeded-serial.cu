/* Task 3: the shipped trials, whose inputs already come from the seed. */
#include "tests/serial-trials.h"

TASK(3);
CHECKER(cuda);

TEST(memory_pinned, 4, "pinned_allocate gives pinned memory, and pinned_free frees it")
{
    try_memory_pinned();
}

TEST(serial_right, 10, "pipeline_serial does jobs of any length in a few small buffers")
{
    try_serial_right();
}

TEST(serial_cleans_up, 3, "pipeline_destroy leaves no memory, stream or event behind")
{
    try_serial_cleans_up();
}

TEST(serial_reports_errors, 3, "an allocation, a copy or a launch that fails is reported")
{
    try_serial_reports_errors();
}
