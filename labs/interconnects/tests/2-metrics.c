/* Task 2. The formulas against a search of small networks, and a table of large ones. */
#include "measures.h"

TASK(2);
CHECKER(plain);

TEST(degrees, 4, "the degree is right at every small size")
{
    for_small_networks(MAX_SEARCHED, expect_degree);
}

TEST(diameters, 5, "the diameter is what a search of all shortest paths finds")
{
    for_small_networks(81, expect_diameter);
}

TEST(cuts, 7, "bisection width and connectivity are what a search of all cuts finds")
{
    for_small_networks(25, expect_cuts);
}

TEST(large_metrics, 4, "all four are right for networks too large to search")
{
    static const struct {
        struct network network;
        struct metrics metrics;
    } known[] = {
        {{LINE, 1000003}, {2, 1000002, 1, 1}},
        {{LINE, 1073741824}, {2, 1073741823, 1, 1}},
        {{RING, 1000003}, {2, 500001, 2, 2}},
        {{RING, 1073741823}, {2, 536870911, 2, 2}},
        {{RING, 1073741824}, {2, 536870912, 2, 2}},
        {{MESH, 6}, {4, 10, 6, 2}},
        {{MESH, 7}, {4, 12, 8, 2}},
        {{MESH, 101}, {4, 200, 102, 2}},
        {{MESH, 32767}, {4, 65532, 32768, 2}},
        {{MESH, 32768}, {4, 65534, 32768, 2}},
        {{TORUS, 6}, {4, 6, 12, 4}},
        {{TORUS, 7}, {4, 6, 16, 4}},
        {{TORUS, 101}, {4, 100, 204, 4}},
        {{TORUS, 32767}, {4, 32766, 65536, 4}},
        {{TORUS, 32768}, {4, 32768, 65536, 4}},
        {{TREE, 5}, {3, 8, 1, 1}},
        {{TREE, 30}, {3, 58, 1, 1}},
        {{HYPERCUBE, 5}, {5, 5, 16, 5}},
        {{HYPERCUBE, 10}, {10, 10, 512, 10}},
        {{HYPERCUBE, 30}, {30, 30, 536870912, 30}},
        {{CCC, 4}, {3, 8, 8, 3}},
        {{CCC, 5}, {3, 10, 16, 3}},
        {{CCC, 6}, {3, 13, 32, 3}},
        {{CCC, 7}, {3, 15, 64, 3}},
        {{CCC, 8}, {3, 18, 128, 3}},
        {{CCC, 25}, {3, 60, 16777216, 3}},
    };
    for (int i = 0; i < COUNT(known); i++)
        expect_metrics(known[i].network, known[i].metrics);
}
