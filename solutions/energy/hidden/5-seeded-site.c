/* Task 5 on seeded sites. */
#include "labkit_helpers.h"
#include "model.h"
#include "site.h"

TASK(5);
CHECKER(plain);

enum {
    MAX_PERIODS = 9
};

struct trial {
    struct site site;
    struct period periods[MAX_PERIODS];
    int count;
    int spares;
    struct usage usage; /* With that many spares. */
    double target;
};

static struct usage model_usage(const struct site *site, const struct period *periods, int count,
                                int spares)
{
    double it = 0;
    double fixed = 0;
    for (int i = 0; i < count; i++) {
        const double on = fmin(periods[i].busy + spares, site->servers);
        it += periods[i].hours *
              (on * site->idle_watts + periods[i].busy * (site->busy_watts - site->idle_watts));
        fixed += periods[i].hours * site->fixed_watts;
    }
    const double total = it + it * site->cooling + fixed;
    return (struct usage){it / 1000, total / 1000, it > 0 ? total / it : NAN};
}

static void for_seeded_sites(void (*check)(const struct trial *trial))
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < 60; round++) {
        struct trial trial = {.count = round % (MAX_PERIODS + 1)};
        struct site *site = &trial.site;
        site->servers = 1 + (int)generator_below(&numbers, 200);
        site->busy_watts = between(&numbers, 200, 900);
        site->idle_watts = between(&numbers, 30, 190);
        site->fixed_watts = site->servers * between(&numbers, 10, 200);
        site->cooling = between(&numbers, 0, 0.6);
        for (int i = 0; i < trial.count; i++) {
            trial.periods[i].hours = between(&numbers, 0.1, 12);
            trial.periods[i].busy = (int)generator_below(&numbers, (uint32_t)site->servers + 1);
        }
        trial.spares = (int)generator_below(&numbers, (uint32_t)site->servers + 1);
        trial.usage = model_usage(site, trial.periods, trial.count, trial.spares);
        trial.target = isnan(trial.usage.pue) ? 2 : trial.usage.pue * between(&numbers, 0.97, 1.03);
        check_trying("rating seeded site %d", round);
        check(&trial);
    }
}

static void check_energies(const struct trial *trial)
{
    const struct usage got = site_usage(&trial->site, trial->periods, trial->count, trial->spares);
    CHECK_NEAR("it_kwh", got.it_kwh, trial->usage.it_kwh, "See site.h.");
    CHECK_NEAR("total_kwh", got.total_kwh, trial->usage.total_kwh, "See site.h.");
}

static void check_pue(const struct trial *trial)
{
    const struct usage got = site_usage(&trial->site, trial->periods, trial->count, trial->spares);
    CHECK_NEAR("the PUE", got.pue, trial->usage.pue, "See site.h.");
}

static void check_target(const struct trial *trial)
{
    int fewest = OUT_OF_REACH;
    for (int spares = trial->site.servers; spares >= 0; spares--) {
        const double pue = model_usage(&trial->site, trial->periods, trial->count, spares).pue;
        if (near(pue, trial->target))
            return; /* site.h promises no such target. */
        fewest = pue <= trial->target ? spares : fewest;
    }
    const int got = spares_for_pue(&trial->site, trial->periods, trial->count, trial->target);
    CHECK(got == fewest, "Expected %d spares, got %d.", fewest, got);
}

TEST(site_energy, 6, "both energies are right for any site")
{
    for_seeded_sites(check_energies);
}

TEST(site_pue, 4, "the PUE is right for any site")
{
    for_seeded_sites(check_pue);
}

TEST(pue_target, 5, "the fewest spares are found for any site and target")
{
    for_seeded_sites(check_target);
}
