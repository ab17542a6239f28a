/* Task 4. Counting loads, and finding the worst. */
#include "loads.h"

TASK(4);
CHECKER(plain);

TEST(link_loads, 8, "each direction of a link adds up the bytes that cross it")
{
    expect_counting();
    expect_counting_at_limits();
}

TEST(worst_mesh, 6, "your traffic loads a link of a mesh as much as any permutation can")
{
    expect_worst_cases(MESH);
}

TEST(worst_hypercube, 6, "your traffic does the same to a hypercube")
{
    expect_worst_cases(HYPERCUBE);
}
