/* Task 3: pinned memory, and a job in chunks. */
#include "serial-trials.h"

TASK(3);
CHECKER(cuda);

TEST(memory_pinned, 4, "pinned_allocate gives pinned memory, and pinned_free frees it")
{
    try_memory_pinned();
}

TEST(serial_right, 11, "pipeline_serial does jobs of any length in a few small buffers")
{
    try_serial_right();
}

TEST(serial_cleans_up, 4, "pipeline_destroy leaves no memory, stream or event behind")
{
    try_serial_cleans_up();
}

TEST(serial_failed_calls, 1, "a call that fails is reported, and nothing is left behind")
{
    try_serial_failed_calls();
}
