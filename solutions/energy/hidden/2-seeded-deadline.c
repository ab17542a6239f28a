/* Task 2 on seeded cores and deadlines. */
#include "deadline.h"
#include "labkit_helpers.h"
#include "model.h"

TASK(2);
CHECKER(plain);

static void for_seeded_jobs(void (*check)(const struct core *core, double work, double deadline))
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < 300; round++) {
        check_trying("running seeded job %d", round);
        const struct core core = seeded_core(&numbers);
        const double work = between(&numbers, 0.1, 20);
        check(&core, work, between(&numbers, 0.5, 15));
    }
}

static void check_windows(const struct core *core, double work, double deadline)
{
    for (int level = 0; level < core->level_count; level++) {
        CHECK_NEAR("the joules", window_joules(core, level, work, deadline),
                   model_window(core, level, work, deadline), "See deadline.h.");
        CHECK_NEAR("the joules with no work", window_joules(core, level, 0, deadline),
                   model_window(core, level, 0, deadline), "See deadline.h.");
    }
}

static void check_race_and_crawl(const struct core *core, double work, double deadline)
{
    int slowest = NO_LEVEL;
    for (int level = core->level_count - 1; level >= 0; level--)
        slowest = isinf(model_window(core, level, work, deadline)) ? slowest : level;
    const int fastest = slowest == NO_LEVEL ? NO_LEVEL : core->level_count - 1;
    CHECK(choose_level(core, RACE, work, deadline) == fastest, "RACE should give %d.", fastest);
    CHECK(choose_level(core, CRAWL, work, deadline) == slowest, "CRAWL should give %d.", slowest);
}

static void check_cheapest(const struct core *core, double work, double deadline)
{
    const double least = model_cheapest(core, work, deadline);
    const int got = choose_level(core, CHEAPEST, work, deadline);
    if (isinf(least)) {
        CHECK(got == NO_LEVEL, "CHEAPEST should give NO_LEVEL, not %d.", got);
        return;
    }
    CHECK(got >= 0 && got < core->level_count, "CHEAPEST should give a level, not %d.", got);
    CHECK_NEAR("the joules at the cheapest level", model_window(core, got, work, deadline), least,
               "See deadline.h.");
}

TEST(window_energy, 8, "a window's energy is right for any core and deadline")
{
    for_seeded_jobs(check_windows);
}

TEST(race_and_crawl, 4, "racing and crawling take the right levels for any core and deadline")
{
    for_seeded_jobs(check_race_and_crawl);
}

TEST(cheapest_level, 8, "the cheapest level is found for any core and deadline")
{
    for_seeded_jobs(check_cheapest);
}
