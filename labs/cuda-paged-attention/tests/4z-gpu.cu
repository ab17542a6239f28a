/* The same answers at large sizes on a real GPU, if there is one. */
#include "expect.h"

TASK(4);
CHECKER(gpu);

static void expect_large_batches(const struct rung &rung)
{
    struct generator numbers = {check_seed()};
    struct problem uneven = {8, 2};
    for (int s = 0; s < 40; s++)
        uneven.lengths[s] = generator_between(&numbers, 1, 2000);
    expect_attends(rung, uneven);

    struct problem many = {4, 4};
    for (int &length : many.lengths)
        length = generator_between(&numbers, 1, 40);
    expect_attends(rung, many);

    expect_attends(rung, {64, 8, {700, 1}});
    expect_attends(rung, {1, 1, {MAX_LENGTH, 5}});
    expect_attends(rung, {2, 1, {20001, 9000}, LARGE_SCORES});
}

TEST(on_a_gpu, 0, "tasks 3 and 4 are right at large sizes on a real GPU")
{
    expect_large_batches({"attend_paged", NULL, attend_paged});
    expect_large_batches({"attend_split", split_scratch_bytes, attend_split});
}

TEST(grouped_on_a_gpu, 0, "attend_grouped, a stretch, is right there too")
{
    expect_large_batches({"attend_grouped", grouped_scratch_bytes, attend_grouped});
}

TEST(tuned_on_a_gpu, 0, "attend_tuned, a stretch, is right there too")
{
    expect_large_batches({"attend_tuned", tuned_scratch_bytes, attend_tuned});
}
