/* Task 3: from an array of structs to a struct of arrays. */
#include "costs.h"

TASK(3);
CHECKER(cuda);

static const size_t sizes[] = {1, 37, 1024, 10007};
static const size_t MOST = 1 << 24;

/* Its arrays lie one after another. */
static struct swarm swarm_at(float *start, size_t n)
{
    return {start,         start + n,     start + 2 * n, start + 3 * n,
            start + 4 * n, start + 5 * n, start + 6 * n, start + 7 * n};
}

static struct swarm huge_swarm(struct floats *arrays)
{
    for (size_t member = 0; member < MEMBERS; member++)
        arrays[member].device =
            (float *)sampling_array(member_names[member], MOST * sizeof(float), SAMPLING_DEVICE);
    return swarm_of(arrays);
}

/* The arrays that swarm_fall may not touch are null. */
static struct swarm falling_part(float *z, float *vz)
{
    struct swarm swarm = {};
    swarm.z = z;
    swarm.vz = vz;
    return swarm;
}

TEST(swarm_converted, 5, "particles_to_swarm copies every member of every particle")
{
    for (const size_t n : sizes) {
        kernels_reset();
        expect_converts(n);
        expect_parallel(n * sizeof(struct particle), 2 * MEMBERS);
    }
    check_trying("converting particles, with n = %zu", LARGEST_SHARED_OUT);
    expect_large_shared_out(LARGEST_SHARED_OUT * MEMBERS, 2 * MEMBERS, [](float *in, float *out) {
        particles_to_swarm((struct particle *)in, swarm_at(out, LARGEST_SHARED_OUT),
                           LARGEST_SHARED_OUT);
    });

    check_trying("converting particles, with n = %zu", MOST);
    struct floats arrays[MEMBERS];
    const void *all = sampling_array("particles", MOST * sizeof(struct particle), SAMPLING_DEVICE);
    particles_to_swarm((const struct particle *)all, huge_swarm(arrays), MOST);
    sampling_expect_read(all);
}

TEST(swarm_falls, 4, "swarm_fall changes z, and nothing else")
{
    for (const size_t n : sizes) {
        kernels_reset();
        expect_falls(n);
        expect_parallel(n * sizeof(float), 3);
    }
    expect_falls(300007);
    expect_particles_fall(37);

    check_trying("letting a swarm of %zu fall", MOST);
    struct floats arrays[MEMBERS];
    swarm_fall(huge_swarm(arrays), MOST, 1);
    sampling_expect_written(arrays[Z].device);
}

TEST(swarm_coalesced, 6, "swarm_fall moves only z and vz, in whole sectors")
{
    const size_t n = 20011;
    expect_falls(n);
    expect_parallel(n * sizeof(float), 3);
    expect_coalesced(2 * n * sizeof(float), n * sizeof(float));

    check_trying("letting a swarm of %zu fall, whose arrays but z and vz are null",
                 LARGEST_SHARED_OUT);
    expect_large_shared_out(LARGEST_SHARED_OUT, 3, [](float *z, float *vz) {
        swarm_fall(falling_part(z, vz), LARGEST_SHARED_OUT, 1);
    });
}
