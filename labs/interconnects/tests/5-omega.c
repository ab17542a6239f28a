/* Task 5. The Omega network's parts, routes and clashes. */
#include "stages.h"

TASK(5);
CHECKER(plain);

TEST(omega_parts, 5, "switches and crosspoints are counted, and the shuffle interleaves")
{
    static const struct {
        int bits, switches, points;
    } known[] = {{3, 12, 64}, {1, 1, 4}, {2, 4, 16}, {7, 448, 16384}, {10, 5120, 1048576}};
    for (int i = 0; i < COUNT(known); i++) {
        const int bits = known[i].bits;
        check_trying("counting the parts for %d inputs (bits = %d)", 1 << bits, bits);
        CHECK(omega_switches(bits) == known[i].switches,
              "Expected %d switches, but got %d. A switch serves two wires of one stage.",
              known[i].switches, omega_switches(bits));
        CHECK(crossbar_points(bits) == known[i].points, "Expected %d crosspoints, but got %d.",
              known[i].points, crossbar_points(bits));
    }
    expect_shuffles();
}

TEST(omega_routes, 6, "a route follows the wiring and ends at its destination")
{
    expect_omega_routes();
}

TEST(omega_clashes, 9, "traffic blocks just when two messages need the same wire")
{
    expect_omega_routes();
    expect_pairs();
    for (int bits = 1; bits <= MOST_BITS; bits++)
        expect_permutations(bits, bits <= 4 ? 200 : 4);
}
