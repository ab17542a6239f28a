/* What the tests expect of each function, on the CPU and on a GPU. */
#ifndef EXPECT_H
#define EXPECT_H

#include "checkers/cuda/arrays.h"
#include "particles.h"

#include <string.h>

/* Inputs are eighths and factors are halves below 8, so a float holds every result exactly. */
static const uint32_t LIMIT = 1000000;
static const float EIGHTHS = 8;

static inline float seeded_scale(void)
{
    return (float)(3 + 2 * (generator_mix(check_seed()) % 7)) / 2;
}

static inline float seeded_shift(void)
{
    return -(float)(1 + 2 * (generator_mix(~check_seed()) % 999)) / 16;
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
        CHECK(out[i] == a * in[i] + b, "out[%zu] is %.11g, but %.11g * %.11g + %.11g is %.11g.%s",
              i, out[i], a, in[i], b, a * in[i] + b, remark_on(out[i]));
}

/* How many floats into its allocation each array starts. */
struct skips {
    size_t in, out;
};

/* Calls scale(in, out). */
template <class Scale> void expect_scales(size_t n, struct skips skips, Scale scale)
{
    struct generator numbers = {check_seed() + n};
    struct floats in = floats_fractions("in", skips.in + n, LIMIT, EIGHTHS, &numbers);
    struct floats out = floats_poisoned("out", skips.out + n);
    scale(in.device + skips.in, out.device + skips.out);
    float *result = floats_download(&out);
    for (size_t i = 0; i < skips.out; i++)
        CHECK(isnan(result[i]), "A float just before out[0] was overwritten.");
    expect_scaled(in.host + skips.in, result + skips.out, n);
    floats_expect_unchanged("in", &in);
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
    struct floats in = floats_fractions("in", count, LIMIT, EIGHTHS, &numbers);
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
        CHECK(0, "Row %zu, column %zu of out is %.11g, not %.11g.%s", column, row, result[i],
              wanted, remark_on(result[i]));
    }
    floats_expect_unchanged("in", &in);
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
    struct floats particles = floats_fractions("particles", n * MEMBERS, LIMIT, EIGHTHS, &numbers);
    struct floats arrays[MEMBERS];
    for (size_t member = 0; member < MEMBERS; member++)
        arrays[member] = floats_poisoned(member_names[member], n);
    particles_to_swarm((const struct particle *)particles.device, swarm_of(arrays), n);
    for (size_t member = 0; member < MEMBERS; member++) {
        float *result = floats_download(&arrays[member]);
        for (size_t i = 0; i < n; i++)
            CHECK(result[i] == particles.host[i * MEMBERS + member],
                  "%s[%zu] is %.11g, but that particle has %.11g.%s", member_names[member], i,
                  result[i], particles.host[i * MEMBERS + member], remark_on(result[i]));
        free(result);
        floats_free(&arrays[member]);
    }
    floats_expect_unchanged("particles", &particles);
    floats_free(&particles);
}

static inline void expect_particles_fall(size_t n)
{
    const float time = seeded_scale();
    check_trying("calling particles_fall, which was right as handed out, with n = %zu", n);
    struct generator numbers = {check_seed() + n};
    struct floats particles =
        floats_fractions("particles", n * MEMBERS, LIMIT / 2, EIGHTHS, &numbers);
    particles_fall((struct particle *)particles.device, n, time);
    float *result = floats_download(&particles);
    for (size_t i = 0; i < n * MEMBERS; i++) {
        const float fall = i % MEMBERS == Z ? particles.host[i - Z + VZ] * time : 0;
        CHECK(result[i] == particles.host[i] + fall, "Particle %zu has the wrong %s.", i / MEMBERS,
              member_names[i % MEMBERS] + strlen("swarm."));
    }
    free(result);
    floats_free(&particles);
}

static inline void expect_falls(size_t n)
{
    struct generator numbers = {check_seed() + n};
    const float time = seeded_scale();
    check_trying("letting a swarm of %zu fall for a time of %.11g", n, time);
    struct floats arrays[MEMBERS];
    for (size_t member = 0; member < MEMBERS; member++)
        arrays[member] = floats_fractions(member_names[member], n, LIMIT / 2, EIGHTHS, &numbers);
    swarm_fall(swarm_of(arrays), n, time);
    for (size_t member = 0; member < MEMBERS; member++) {
        float *result = floats_download(&arrays[member]);
        for (size_t i = 0; i < n; i++) {
            const float before = arrays[member].host[i];
            const float wanted = member == Z ? before + arrays[VZ].host[i] * time : before;
            CHECK(result[i] == wanted, "%s[%zu] was %.11g and should be %.11g, but is %.11g.",
                  member_names[member], i, before, wanted, result[i]);
        }
        free(result);
    }
    for (size_t member = 0; member < MEMBERS; member++)
        floats_free(&arrays[member]);
}

#endif
