/* Task 5 on seeded samples. The oracle works from the sums of squares as fit.h states them. */
#include "fit.h"
#include "generator.h"
#include "tests/tolerance.h"

TASK(5);
CHECKER(plain);

enum {
    MAX_SAMPLES = 40
};

static double amdahl_miss(struct sample sample, double share)
{
    return 1 / sample.speedup - (share + (1 - share) / sample.threads);
}

static double gustafson_miss(struct sample sample, double share)
{
    return sample.speedup - (share + (1 - share) * sample.threads);
}

/* The sum of squares is a parabola in the share, so three points of it fix its lowest. */
static double best_share(double (*miss)(struct sample, double), const struct sample *samples,
                         int count)
{
    double sums[3] = {0};
    bool parallel = false;
    for (int i = 0; i < count; i++) {
        parallel |= samples[i].threads > 1;
        for (int share = -1; share <= 1; share++)
            sums[share + 1] += pow(miss(samples[i], share), 2);
    }
    return parallel ? (sums[0] - sums[2]) / (2 * (sums[0] - 2 * sums[1] + sums[2])) : NAN;
}

static void check_fits(double (*fit)(const struct sample *, int),
                       double (*miss)(struct sample, double))
{
    static const uint32_t most_threads[] = {64, 1, 3, 16};
    struct generator numbers = {check_seed()};
    struct sample samples[MAX_SAMPLES] = {0};
    for (int count = 0; count <= MAX_SAMPLES; count++) {
        for (int i = 0; i < count; i++) {
            const int threads = 1 + (int)generator_below(&numbers, most_threads[count % 4]);
            const double efficiency = (200 + generator_below(&numbers, 1000)) / 1000.0;
            samples[i] = (struct sample){threads, threads * efficiency};
        }
        check_trying("fitting %d seeded sample(s)", count);
        const double expected = best_share(miss, samples, count);
        const double got = fit(samples, count);
        CHECK_NEAR("the share", got, expected, "See fit.h.");
    }
}

TEST(fit_strong, 8, "the best f is found for any samples")
{
    check_fits(fit_amdahl, amdahl_miss);
}

TEST(fit_weak, 7, "the best f' is found for any samples")
{
    check_fits(fit_gustafson, gustafson_miss);
}
