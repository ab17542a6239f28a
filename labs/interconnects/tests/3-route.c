/* Task 3. Every route in small networks. */
#include "routes.h"

TASK(3);
CHECKER(plain);

TEST(xy_mesh, 5, "a route in a mesh goes along its row, then along a column")
{
    need_topology(MESH);
    expect_routes(MESH);
}

TEST(xy_torus, 5, "a route in a torus takes the shorter way round each ring")
{
    need_topology(TORUS);
    expect_routes(TORUS);
}

TEST(ecube, 5, "E-cube routing flips the highest differing bit first")
{
    need_topology(HYPERCUBE);
    expect_routes(HYPERCUBE);
}
