/* Task 1 on seeded cores. */
#include "labkit_helpers.h"
#include "model.h"
#include "power.h"

TASK(1);
CHECKER(plain);

static void for_seeded_cores(void (*check)(const struct core *core, int level, double work))
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < 100; round++) {
        check_trying("rating seeded core %d", round);
        const struct core core = seeded_core(&numbers);
        const double work = between(&numbers, 0.1, 100);
        for (int level = 0; level < core.level_count; level++)
            check(&core, level, work);
    }
}

static void check_watts(const struct core *core, int level, double work)
{
    (void)work;
    CHECK_NEAR("the watts", busy_watts(core, level), model_watts(core, level), "See power.h.");
}

static void check_cost(const struct core *core, int level, double work)
{
    const double seconds = model_seconds(core, level, work);
    const struct cost got = job_cost(core, level, work);
    CHECK_NEAR("the seconds", got.seconds, seconds, "See power.h.");
    CHECK_NEAR("the joules", got.joules, model_watts(core, level) * seconds, "See power.h.");
}

static double model_per_watt(const struct core *core, int level, double work)
{
    return work / model_seconds(core, level, work) / model_watts(core, level);
}

static void check_per_watt(const struct core *core, int level, double work)
{
    const double per_watt = model_per_watt(core, level, work);
    CHECK_NEAR("the performance per watt", performance_per_watt(core, level), per_watt,
               "See power.h.");
    const int best = most_efficient_level(core);
    CHECK(best >= 0 && best < core->level_count, "The core has no level %d.", best);
    const double most = model_per_watt(core, best, work);
    CHECK(most >= per_watt || near(most, per_watt), "Level %d is more efficient than level %d.",
          level, best);
}

TEST(busy_power, 5, "power is right for any core")
{
    for_seeded_cores(check_watts);
}

TEST(job_energy, 5, "a job's time and energy are right on any core")
{
    for_seeded_cores(check_cost);
}

TEST(per_watt, 5, "performance per watt and its best level are right for any core")
{
    for_seeded_cores(check_per_watt);
}
