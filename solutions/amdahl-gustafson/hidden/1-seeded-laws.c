/* Task 1 on seeded inputs. The oracles build a run from its two parts, and read the laws off it. */
#include "generator.h"
#include "laws.h"
#include "tests/tolerance.h"

TASK(1);
CHECKER(plain);

enum {
    TRIES = 200,
    MAX_PROGRAMS = 9
};

struct trial {
    int threads;
    double share;
    double scaled_share;
    double speedup;
};

static struct trial any_trial(struct generator *numbers)
{
    const int threads = 2 + (int)generator_below(numbers, 200);
    const double serial = 1 + generator_below(numbers, 1000);
    const double shared = generator_below(numbers, 10000);
    const double alone = serial + shared;
    const double together = serial + shared / threads;
    return (struct trial){threads, serial / alone, serial / together, alone / together};
}

static void check_call(const char *name, double (*function)(double, int), double given, int threads,
                       double expected)
{
    check_trying("calling %s(%.9g, %d)", name, given, threads);
    const double got = function(given, threads);
    CHECK_NEAR("the result", got, expected, "See laws.h.");
}

TEST(ratings, 7, "any run is rated against the best serial time")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const long unit = i % 2 ? 1 : 1000003;
        const long best = unit * (1 + generator_below(&numbers, 9000));
        const long parallel = unit * (1 + generator_below(&numbers, 9000));
        const int threads = 1 + (int)generator_below(&numbers, 64);
        const uint32_t count = 1 + generator_below(&numbers, MAX_PROGRAMS);
        long serial[MAX_PROGRAMS] = {0};
        for (uint32_t program = 0; program < count; program++)
            serial[program] = best + unit * generator_below(&numbers, 9000);
        serial[generator_below(&numbers, count)] = best;

        check_trying("rating %ld ms on %d thread(s); the best of %u is %ld ms", parallel, threads,
                     count, best);
        const struct rating got = rate_run(serial, (int)count, parallel, threads);
        const double speedup = (double)best / (double)parallel;
        CHECK_NEAR("the speedup", got.speedup, speedup, "See laws.h.");
        CHECK_NEAR("the cost", got.cost, (double)(threads * parallel) / 1000, "See laws.h.");
        CHECK_NEAR("the efficiency", got.efficiency, speedup / threads, "See laws.h.");
    }
}

TEST(amdahl, 4, "Amdahl's law gives the speedup of any run")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct trial trial = any_trial(&numbers);
        check_call("amdahl_speedup", amdahl_speedup, trial.share, trial.threads, trial.speedup);
    }
}

TEST(gustafson, 4, "Gustafson's law gives the speedup of any run")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct trial trial = any_trial(&numbers);
        check_call("gustafson_speedup", gustafson_speedup, trial.scaled_share, trial.threads,
                   trial.speedup);
    }
}

TEST(serial_fraction, 5, "the Karp-Flatt fraction is right for any speedup")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct trial trial = any_trial(&numbers);
        check_call("karp_flatt", karp_flatt, trial.speedup, trial.threads, trial.share);
        check_call("karp_flatt", karp_flatt, trial.speedup, 1, NAN);
        const double p = trial.threads;
        const double odd = i % 2 ? p + trial.share : trial.share; /* Above p, or below 1. */
        check_call("karp_flatt", karp_flatt, odd, trial.threads, (p - odd) / (odd * (p - 1)));
    }
}

TEST(two_shares, 5, "f' is turned into f for any run")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct trial trial = any_trial(&numbers);
        check_call("unscaled_share", unscaled_share, trial.scaled_share, trial.threads,
                   trial.share);
    }
}
