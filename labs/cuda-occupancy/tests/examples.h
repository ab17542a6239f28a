/* Sets the calculator against one example. */
#ifndef EXAMPLES_H
#define EXAMPLES_H

#include "check.h"
#include "expected.h"
#include "limiters.h"

#include <math.h>

static inline struct occupancy ask(const struct gpu *gpu, struct block block)
{
    check_trying(
        "fitting blocks of %d threads, %d registers per thread and %d shared bytes on the %s",
        block.threads, block.registers, block.shared_bytes, gpu->name);
    return occupancy_of(gpu, block);
}

static inline void expect_example(const struct example *example)
{
    const struct occupancy expected = example->expected;
    const struct occupancy got = ask(example->gpu, example->block);
    CHECK(got.blocks == expected.blocks, "Expected blocks = %d, limited by %s, but got %d.\n%s",
          expected.blocks, limiter_names(expected.limiters).text, got.blocks, example->lesson);
    CHECK(got.warps == expected.warps,
          "blocks = %d is right. Expected warps = %d, but got %d.\n"
          "Count the warps of all the blocks, partly filled ones too.",
          got.blocks, expected.warps, got.warps);
    CHECK(fabs(got.percent - expected.percent) < 0.06,
          "warps = %d is right. Expected percent = %g, but got %g.\n"
          "It counts warps, not threads, from 0 to 100. Beware of integer division.",
          got.warps, expected.percent, got.percent);
    CHECK(got.limiters == expected.limiters,
          "blocks = %d is right. Expected the limiters to be %s, but got %s (%u).\n"
          "Name each one that has no room for another block, and no other.",
          got.blocks, limiter_names(expected.limiters).text, limiter_names(got.limiters).text,
          got.limiters);
}

#endif
