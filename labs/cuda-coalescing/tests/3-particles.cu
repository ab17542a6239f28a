/* Task 3: from an array of structs to a struct of arrays. */
#include "costs.h"

TASK(3);
CHECKER(cuda);

static const size_t sizes[] = {1, 37, 1024, 10007};

TEST(swarm_converted, 5, "particles_to_swarm copies every member of every particle")
{
    for (const size_t n : sizes) {
        kernels_reset();
        expect_converts(n);
        expect_parallel(n * sizeof(struct particle), 2 * MEMBERS);
    }
}

TEST(swarm_falls, 4, "swarm_fall changes z, and nothing else")
{
    for (const size_t n : sizes) {
        kernels_reset();
        expect_falls(n);
        expect_parallel(n * sizeof(float), 3);
    }
    expect_falls(300007);
}

TEST(swarm_coalesced, 6, "swarm_fall moves only z and vz, in whole sectors")
{
    const size_t n = 20011;
    expect_falls(n);
    expect_parallel(n * sizeof(float), 3);
    expect_coalesced(2 * n * sizeof(float), n * sizeof(float));
}
