/* Task 1: divergence. */
#include "costs.h"

TASK(1);
CHECKER(cuda);

/* The checker counts a loop's test and its body as a step each. */
static const double STEPS_IN_A_ROUND = 2;

TEST(mix_any_length, 3, "mix stirs the even elements and shakes the odd ones")
{
    for (const size_t n : awkward_sizes().each) {
        expect_mixes(n);
        expect_parallel();
    }

    trying_largest("mix");
    const unsigned *in = sparse<unsigned>("in", LARGEST);
    unsigned *out = sparse<unsigned>("out", LARGEST);
    mix(in, out, LARGEST);
    sampling_expect_written(out);
}

TEST(mix_converged, 12, "each warp of mix runs only one of the two branches")
{
    const size_t n = 20011;
    expect_mixes(n);
    expect_parallel();
    const struct kernel_counts counts = kernels_counts();
    const double active = 100.0 * (double)counts.lane_steps / (WARP * (double)counts.steps);
    CHECK(active >= LEAST_ACTIVE_PERCENT,
          "The result is right, but on average only %.0f%% of a warp's lanes are active.\n"
          "The target is %ld%%. %s",
          active, LEAST_ACTIVE_PERCENT, kernels_explain(IDLE_LANES));
    const double rounds = (double)counts.steps / STEPS_IN_A_ROUND / ((double)n / WARP);
    CHECK(rounds <= MOST_ROUNDS,
          "The lanes are busy, but every 32 elements take as long as %.0f rounds. One branch has "
          "%d,\n"
          "and the target is %ld. Does it compute results that it throws away?",
          rounds, ROUNDS, MOST_ROUNDS);
}
