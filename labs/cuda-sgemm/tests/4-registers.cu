/* Task 4: patches in registers, and wide loads. */
#include "expect.h"

TASK(4);
CHECKER(cuda);

TEST(registers_patches, 10, "sgemm_registers uses each float from shared memory several times")
{
    expect_measured(sgemm_registers, LARGE_PATCH);
    expect_patches();
}

TEST(registers_sectors, 8, "its tiles are large")
{
    expect_measured(sgemm_registers, LARGE_PATCH);
    expect_large_tiles();
}

TEST(registers_wide, 8, "it loads four floats at a time")
{
    expect_measured(sgemm_registers, LARGE_PATCH);
    expect_shared_memory();
    const long least = 300;
    const struct traffic loads = kernels_counts().loads;
    CHECK(loads.requests > 0 && loads.bytes >= least * loads.requests,
          "The result is right, but its requests to load average %ld bytes. The target is at\n"
          "least %ld. A warp asks for 128 bytes with floats, and for 512 with float4s.",
          loads.requests ? loads.bytes / loads.requests : 0, least);
}

/* These two need patches too, so that an earlier kernel cannot earn their points again. */
TEST(registers_edges, 9, "it is right for any shape, and in the special cases")
{
    expect_awkward_shapes(sgemm_registers);
    expect_special_cases(sgemm_registers);
    expect_whole_tiles(sgemm_registers);
    expect_measured(sgemm_registers, LARGE_PATCH);
    expect_patches();
    expect_largest(sgemm_registers);
}

TEST(registers_addresses, 5, "it is right wherever the matrices start")
{
    expect_any_address(sgemm_registers);
    expect_whole_tiles_at_any_address(sgemm_registers);
    expect_measured(sgemm_registers, LARGE_PATCH);
    expect_patches();
}
