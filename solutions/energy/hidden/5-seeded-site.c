/* Task 5 on seeded sites. */
#include "model.h"
#include "site.h"
#include "tests/near.h"

TASK(5);
CHECKER(plain);

enum {
    MOST_PERIODS = 9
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

static void check_target(const struct site *site, const struct period *periods, int count,
                         double target)
{
    int fewest = OUT_OF_REACH;
    for (int spares = site->servers; spares >= 0; spares--) {
        const double pue = model_usage(site, periods, count, spares).pue;
        if (near(pue, target))
            return;
        fewest = pue <= target ? spares : fewest;
    }
    const int got = spares_for_pue(site, periods, count, target);
    CHECK(got == fewest, "Expected %d spares, got %d.", fewest, got);
}

TEST(seeded_site, 15, "energies, PUE and spares are right for any site")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < 60; round++) {
        struct site site = {.servers = 1 + (int)generator_below(&numbers, 200)};
        site.busy_watts = between(&numbers, 200, 900);
        site.idle_watts = between(&numbers, 30, 190);
        site.fixed_watts = site.servers * between(&numbers, 10, 200);
        site.cooling = between(&numbers, 0, 0.6);
        const int count = round % (MOST_PERIODS + 1);
        struct period periods[MOST_PERIODS] = {0};
        for (int i = 0; i < count; i++) {
            periods[i].hours = between(&numbers, 0.1, 12);
            periods[i].busy = (int)generator_below(&numbers, (uint32_t)site.servers + 1);
        }

        check_trying("rating seeded site %d", round);
        const int spares = (int)generator_below(&numbers, (uint32_t)site.servers + 1);
        const struct usage expected = model_usage(&site, periods, count, spares);
        const struct usage got = site_usage(&site, periods, count, spares);
        CHECK_NEAR("it_kwh", got.it_kwh, expected.it_kwh, "See site.h.");
        CHECK_NEAR("total_kwh", got.total_kwh, expected.total_kwh, "See site.h.");
        CHECK_NEAR("the PUE", got.pue, expected.pue, "See site.h.");
        check_target(&site, periods, count,
                     count ? expected.pue * between(&numbers, 0.97, 1.03) : 2);
    }
}
