/* Task 2: a warp's sum, two ways. */
#include "costs.h"

TASK(2);
CHECKER(cuda);

/* Leaves the counts of a large call to be judged. */
static void expect_warps_add(sum_function *group_sums)
{
    for (const size_t n : awkward_sizes().each)
        expect_group_sums(group_sums, n);
    const long groups = 1000;
    expect_group_sums(group_sums, groups * WARP);
    expect_lean(groups * WARP);
    const struct kernel_counts counts = kernels_counts();
    CHECK(counts.atomics == 0,
          "The result is right, but it makes %ld atomic calls, and may make none.", counts.atomics);
    const long stored = counts.stores.bytes / (long)sizeof(float);
    CHECK(stored <= groups,
          "The result is right, but it stores %ld floats in global memory for %ld sums.", stored,
          groups);
}

static void expect_largest(const char *name, sum_function *group_sums)
{
    trying_largest(name);
    const float *in = sparse<float>("in", LARGEST);
    float *sums = sparse<float>("sums", LARGEST / WARP);
    group_sums(in, sums, LARGEST);
    sampling_expect_read(in);
    sampling_expect_written(sums);
}

TEST(groups_shared, 7, "group_sums_shared adds in shared memory, with no race")
{
    expect_warps_add(group_sums_shared);
    CHECK(kernels_counts().shared_requests > 0,
          "The result is right, but it uses no shared memory. Fix the kernel that you were given.");
    expect_largest("group_sums_shared", group_sums_shared);
}

TEST(groups_shuffled, 13, "group_sums_shuffled adds in registers, also in a short last group")
{
    expect_warps_add(group_sums_shuffled);
    CHECK(kernels_counts().shared_requests == 0,
          "The result is right, but it makes %ld requests to shared memory, and may make none.",
          kernels_counts().shared_requests);
    expect_largest("group_sums_shuffled", group_sums_shuffled);
}
