/* Task 5 on seeded traffic of any density, against a comparison of all pairs of messages. */
#include "tests/stages.h"

TASK(5);
CHECKER(plain);

/* After s stages, a message's wire holds the source's low bits and then the output's top s bits. */
static bool any_pair_meets(int bits, const int *destination)
{
    for (int a = 0; a < 1 << bits; a++)
        for (int b = 0; b < a && destination[a] != IDLE; b++)
            for (int left = 0; left < bits && destination[b] != IDLE; left++)
                if ((a - b) % (1 << left) == 0 && destination[a] >> left == destination[b] >> left)
                    return true;
    return false;
}

TEST(omega_parts, 5, "the counts and the shuffle are right at every size")
{
    for (int bits = 1; bits <= MOST_BITS; bits++)
        CHECK(omega_switches(bits) == bits << (bits - 1) && crossbar_points(bits) == 1 << 2 * bits,
              "For bits = %d, got %d switches and %d crosspoints.", bits, omega_switches(bits),
              crossbar_points(bits));
    expect_shuffles();
}

TEST(omega_clashes, 9, "any traffic blocks just when two messages meet")
{
    expect_omega_routes();
    expect_pairs();
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 500; trial++) {
        const int bits = 1 + trial % MOST_BITS;
        const int n = 1 << bits;
        int destination[MOST_WIRES] = {0};
        bool named[MOST_WIRES] = {false};
        for (int source = 0; source < n; source++)
            destination[source] = IDLE;
        for (uint32_t left = generator_below(&numbers, 4 * bits); left > 0; left--) {
            const int to = (int)generator_below(&numbers, n);
            if (!named[to])
                destination[generator_below(&numbers, n)] = to;
            named[to] = true;
        }
        trying_omega(bits);
        CHECK(blocks(bits, destination) == any_pair_meets(bits, destination),
              "You miss a clash in this traffic:%s", traffic_words(bits, destination).text);
    }
    for (int bits = 1; bits <= MOST_BITS; bits++)
        expect_permutations(bits, 4);
}
