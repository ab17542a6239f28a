/* What the tests expect of each function, on the CPU and on a GPU. */
#ifndef EXPECT_H
#define EXPECT_H

#include "checkers/cuda/arrays.h"
#include "particles.h"

/* With factors below 16, every result is a whole number that a float holds exactly. */
static const uint32_t LIMIT = 1000000;

static inline float seeded_scale(void)
{
    return (float)(2 + generator_mix(check_seed()) % 14);
}

static inline float seeded_shift(void)
{
    return -(float)(1 + generator_mix(~check_seed()) % 999);
}

static inline const char *remark_on(float got)
{
    return isnan(got) ? " It was never written." : "";
}

static inline void expect_scaled(const float *in, const float *out, size_t n)
{
    const float a = seeded_scale();
    const float b = seeded_shift();
    for (size_t i = 0; i < n; i++)
        CHECK(out[i] == a * in[i] + b, "out[%zu] is %.0f, but %.0f * %.0f + %.0f is %.0f.%s", i,
              out[i], a, in[i], b, a * in[i] + b, remark_on(out[i]));
}

/* Calls scale(in, out) on arrays that start `skip` floats into their allocations. */
template <class Scale> void expect_scales(size_t n, size_t skip, Scale scale)
{
    struct generator numbers = {check_seed() + n};
    struct floats in = floats_random("in", skip + n, LIMIT, &numbers);
    struct floats out = floats_poisoned("out", skip + n);
    scale(in.device + skip, out.device + skip);
    float *result = floats_download(&out);
    for (size_t i = 0; i < skip; i++)
        CHECK(isnan(result[i]), "A float just before out[0] was overwritten.");
    expect_scaled(in.host + skip, result + skip, n);
    free(result);
    floats_free(&in);
    floats_free(&out);
}

typedef void transpose_function(const float *in, float *out, int rows, int columns);

static inline void expect_transposes(transpose_function *transpose, int rows, int columns)
{
    check_trying("transposing a matrix with rows = %d and columns = %d", rows, columns);
    const size_t count = (size_t)rows * columns;
    struct generator numbers = {check_seed() + count};
    struct floats in = floats_random("in", count, LIMIT, &numbers);
    struct floats out = floats_poisoned("out", count);
    transpose(in.device, out.device, rows, columns);
    float *result = floats_download(&out);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i % rows;
        const size_t column = i / rows;
        const float wanted = in.host[row * columns + column];
        if (result[i] == wanted)
            continue;
        size_t source = 0;
        while (source < count && in.host[source] != result[i])
            source++;
        CHECK(source == count,
              "Row %zu, column %zu of out should come from row %zu, column %zu of in.\n"
              "It came from row %zu, column %zu.",
              column, row, row, column, source / columns, source % columns);
        CHECK(0, "Row %zu, column %zu of out is %.0f, not %.0f.%s", column, row, result[i], wanted,
              remark_on(result[i]));
    }
    free(result);
    floats_free(&in);
    floats_free(&out);
}

static const size_t MEMBERS = sizeof(struct particle) / sizeof(float);
static const size_t Z = offsetof(struct particle, z) / sizeof(float);
static const size_t VZ = offsetof(struct particle, vz) / sizeof(float);
static const char *const member_names[MEMBERS] = {"swarm.x",    "swarm.y",     "swarm.z",
                                                  "swarm.vx",   "swarm.vy",    "swarm.vz",
                                                  "swarm.mass", "swarm.charge"};

static inline struct swarm swarm_of(const struct floats *arrays)
{
    return {arrays[0].device, arrays[1].device, arrays[2].device, arrays[3].device,
            arrays[4].device, arrays[5].device, arrays[6].device, arrays[7].device};
}

static inline void expect_converts(size_t n)
{
    check_trying("converting particles, with n = %zu", n);
    struct generator numbers = {check_seed() + n};
    struct floats particles = floats_random("particles", n * MEMBERS, LIMIT, &numbers);
    struct floats arrays[MEMBERS];
    for (size_t member = 0; member < MEMBERS; member++)
        arrays[member] = floats_poisoned(member_names[member], n);
    particles_to_swarm((const struct particle *)particles.device, swarm_of(arrays), n);
    for (size_t member = 0; member < MEMBERS; member++) {
        float *result = floats_download(&arrays[member]);
        for (size_t i = 0; i < n; i++)
            CHECK(result[i] == particles.host[i * MEMBERS + member],
                  "%s[%zu] is %.0f, but that particle has %.0f.%s", member_names[member], i,
                  result[i], particles.host[i * MEMBERS + member], remark_on(result[i]));
        free(result);
        floats_free(&arrays[member]);
    }
    floats_free(&particles);
}

static inline void expect_falls(size_t n)
{
    struct generator numbers = {check_seed() + n};
    const float time = (float)(2 + generator_below(&numbers, 14));
    check_trying("letting a swarm of %zu fall for a time of %.0f", n, time);
    struct floats arrays[MEMBERS];
    for (size_t member = 0; member < MEMBERS; member++)
        arrays[member] = floats_random(member_names[member], n, LIMIT, &numbers);
    swarm_fall(swarm_of(arrays), n, time);
    for (size_t member = 0; member < MEMBERS; member++) {
        float *result = floats_download(&arrays[member]);
        for (size_t i = 0; i < n; i++) {
            const float before = arrays[member].host[i];
            const float wanted = member == Z ? before + arrays[VZ].host[i] * time : before;
            CHECK(result[i] == wanted, "%s[%zu] was %.0f and should be %.0f, but is %.0f.",
                  member_names[member], i, before, wanted, result[i]);
        }
        free(result);
    }
    for (size_t member = 0; member < MEMBERS; member++)
        floats_free(&arrays[member]);
}

#endif
