/* Task 4 on seeded messages. The worst cases leave nothing to seed: every size is tried. */
#include "tests/loads.h"

TASK(4);
CHECKER(plain);

TEST(seeded_loads, 8, "loads are right for any messages")
{
    expect_counting();
}

TEST(every_worst_mesh, 6, "the traffic is the worst for every mesh")
{
    expect_worst_cases(MESH);
}

TEST(every_worst_cube, 6, "the traffic is the worst for every hypercube")
{
    expect_worst_cases(HYPERCUBE);
}
