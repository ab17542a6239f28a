/* Task 3. Every route in small networks, and some in large ones. */
#include "routes.h"

TASK(3);
CHECKER(plain);

TEST(xy_mesh, 5, "a route in a mesh goes along its row, then along a column")
{
    expect_routes(MESH);
}

TEST(xy_torus, 5, "a route in a torus takes the shorter way round each ring")
{
    expect_routes(TORUS);
}

TEST(ecube, 5, "E-cube routing flips the highest differing bit first")
{
    expect_routes(HYPERCUBE);
}
