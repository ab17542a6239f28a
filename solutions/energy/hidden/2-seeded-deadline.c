/* Task 2 on seeded cores and deadlines. */
#include "deadline.h"
#include "model.h"
#include "tests/near.h"

TASK(2);
CHECKER(plain);

static void check_choices(const struct core *core, double work, double deadline)
{
    int slowest = NO_LEVEL;
    for (int level = core->level_count - 1; level >= 0; level--) {
        const double joules = model_window(core, level, work, deadline);
        CHECK_NEAR("the joules", window_joules(core, level, work, deadline), joules,
                   "See deadline.h.");
        slowest = isinf(joules) ? slowest : level;
    }
    const int fastest = slowest == NO_LEVEL ? NO_LEVEL : core->level_count - 1;
    CHECK(choose_level(core, RACE, work, deadline) == fastest, "RACE should give %d.", fastest);
    CHECK(choose_level(core, CRAWL, work, deadline) == slowest, "CRAWL should give %d.", slowest);

    const int got = choose_level(core, CHEAPEST, work, deadline);
    CHECK(got >= slowest && got <= fastest, "CHEAPEST should give from %d to %d, not %d.", slowest,
          fastest, got);
    if (got != NO_LEVEL)
        CHECK_NEAR("the joules at the cheapest level", model_window(core, got, work, deadline),
                   model_cheapest(core, work, deadline), "See deadline.h.");
}

TEST(seeded_deadline, 20, "each strategy takes the right level for any core and deadline")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < 300; round++) {
        check_trying("choosing levels for seeded job %d", round);
        const struct core core = seeded_core(&numbers);
        const double work = round % 50 == 49 ? 0 : between(&numbers, 0.1, 20);
        check_choices(&core, work, between(&numbers, 0.5, 15));
    }
}
