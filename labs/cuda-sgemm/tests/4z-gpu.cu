/* The same answers at large sizes on a real GPU, if there is one. */
#include "products.h"

TASK(4);
CHECKER(gpu);

static void expect_large_products(sgemm_function *sgemm)
{
    static const struct problem problems[] = {
        {1024, 1280, 72, 1, 0}, {1021, 1283, 67}, {500, 516, 260, 2, -3, 1, 2, 3},
        {40000, 3, 5},          {3, 40000, 4},    {36, 40, 40000},
        {300, 200, 0}};
    for (const struct problem &problem : problems)
        expect_product(sgemm, problem);
}

TEST(on_a_gpu, 0, "tasks 1 to 4 are right at large sizes on a real GPU")
{
    expect_large_products(sgemm_naive);
    expect_large_products(sgemm_coalesced);
    expect_large_products(sgemm_tiled);
    expect_large_products(sgemm_registers);
}

TEST(tuned_on_a_gpu, 0, "sgemm_tuned, the stretch, is right there too")
{
    expect_large_products(sgemm_tuned);
    expect_product(sgemm_tuned, {640, 644, 520});
    expect_product(sgemm_tuned, {641, 639, 523, 1, 0});
}
