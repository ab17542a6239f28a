/* Task 3 on seeded numbers of particles. */
#include "tests/costs.h"

TASK(3);
CHECKER(cuda);

/* Odd, so that it fills no whole number of warps. */
static size_t any_count(size_t least)
{
    struct generator numbers = {check_seed() + least};
    return (least + generator_below(&numbers, least)) | 1;
}

TEST(swarm_converted, 5, "particles_to_swarm copies any number of particles")
{
    const size_t sizes[] = {any_count(10), any_count(2000)};
    for (const size_t n : sizes) {
        kernels_reset();
        expect_converts(n);
        expect_parallel(n * sizeof(struct particle), 2 * MEMBERS);
    }
}

TEST(swarm_falls, 4, "swarm_fall changes z, and nothing else, in any swarm")
{
    const size_t sizes[] = {any_count(10), any_count(4000)};
    for (const size_t n : sizes) {
        kernels_reset();
        expect_falls(n);
        expect_parallel(n * sizeof(float), 3);
    }
    expect_falls(any_count(20000));
}

TEST(swarm_coalesced, 6, "swarm_fall moves only z and vz of any swarm, in whole sectors")
{
    const size_t n = any_count(8000);
    expect_falls(n);
    expect_parallel(n * sizeof(float), 3);
    expect_coalesced(2 * n * sizeof(float), n * sizeof(float));
}
