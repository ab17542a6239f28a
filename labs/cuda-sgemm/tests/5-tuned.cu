/* Task 5, a stretch. Only `make bench` can say how fast it is. */
#include "expect.h"

TASK(5);
CHECKER(cuda);

TEST(tuned_multiplies, 0, "sgemm_tuned is right in every case")
{
    expect_always_right(sgemm_tuned);
    expect_whole_tiles(sgemm_tuned);
    expect_whole_tiles_at_any_address(sgemm_tuned);
    expect_largest(sgemm_tuned);
}

/* An answer may split k among blocks where tiles are few. */
TEST(tuned_deep, 0, "it is right when C is small and k is long")
{
    expect_products(sgemm_tuned, {{5, 72, 268},
                                  {67, 3, 203, 2, 0},
                                  {9, 12, 160, 2, -3, 1, 2, 3},
                                  with_seeded_factors({seeded(2, 9), 8, seeded(130, 200)})});
}

/* An answer may choose its tiles by the number of SMs. With few, these sizes count as large. */
TEST(tuned_few_sms, 0, "it is right on a GPU with only 3 SMs")
{
    kernels_set_sms(3);
    expect_products(
        sgemm_tuned,
        {{260, 68, 28, 2, 0}, {67, 261, 27}, {260, 68, 0}, {70, 67, 203, 2, 0}, {196, 200, 164}});
}

TEST(tuned_costs, 0, "it keeps the large tiles and the patches")
{
    expect_measured(sgemm_tuned, LARGE_PATCH);
    expect_large_tiles();
    expect_patches();
}
