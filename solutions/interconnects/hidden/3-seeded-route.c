/* Task 3 on seeded hops in networks of any size. */
#include "defined.h"
#include "tests/routes.h"

TASK(3);
CHECKER(plain);

static void expect_seeded(enum topology topology)
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 4000; trial++) {
        const struct network network = any_network(&numbers, topology);
        const int at = any_node(&numbers, network);
        const int to = any_node(&numbers, network);
        if (at != to)
            expect_hop(network, at, to, defined_hop(network, at, to));
    }
}

TEST(xy_mesh, 5, "XY routing is right in a mesh of any size")
{
    expect_seeded(MESH);
}

TEST(xy_torus, 5, "XY routing is right in a torus of any size")
{
    expect_seeded(TORUS);
}

TEST(ecube, 5, "E-cube routing is right in a hypercube of any size")
{
    expect_seeded(HYPERCUBE);
}
