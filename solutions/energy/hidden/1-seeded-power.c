/* Task 1 on seeded cores. */
#include "model.h"
#include "power.h"
#include "tests/near.h"

TASK(1);
CHECKER(plain);

TEST(seeded_power, 15, "power, energy and performance per watt are right for any core")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < 100; round++) {
        check_trying("rating seeded core %d", round);
        const struct core core = seeded_core(&numbers);
        const double work = between(&numbers, 0.1, 100);
        double per_watt[MOST_LEVELS] = {0};
        double most = 0;
        for (int level = 0; level < core.level_count; level++) {
            const double watts = model_watts(&core, level);
            const double seconds = model_seconds(&core, level, work);
            const struct cost got = job_cost(&core, level, work);
            per_watt[level] = work / seconds / watts;
            most = fmax(most, per_watt[level]);
            CHECK_NEAR("the watts", busy_watts(&core, level), watts, "See power.h.");
            CHECK_NEAR("the seconds", got.seconds, seconds, "See power.h.");
            CHECK_NEAR("the joules", got.joules, watts * seconds, "See power.h.");
            CHECK_NEAR("the performance per watt", performance_per_watt(&core, level),
                       per_watt[level], "See power.h.");
        }
        const int best = most_efficient_level(&core);
        CHECK(best >= 0 && best < core.level_count && near(per_watt[best], most),
              "Level %d is not the most efficient.", best);
    }
}
