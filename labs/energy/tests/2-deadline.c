/* Task 2: tables of windows, and of the level that each strategy takes. */
#include "deadline.h"
#include "labkit_helpers.h"
#include "odd-chips.h"

#include <stddef.h>

TASK(2);
CHECKER(plain);

struct window {
    const struct core *core;
    int level;
    double work;
    double deadline;
    double joules;
};

struct choice {
    const struct core *core;
    double work;
    double deadline;
    int levels[3]; /* By strategy: RACE, CRAWL, CHEAPEST. */
};

static const struct choice choices[] = {
    {&BIG, 12, 12, {5, 0, 2}},
    {&BIG, 12, 3.5, {5, 3, 3}},
    {&BIG, 12, 2, {5, 5, 5}},
    {&BIG, 12, 1.9, {NO_LEVEL, NO_LEVEL, NO_LEVEL}},
    {&LEAKY, 12, 12, {5, 0, 5}},
    {&SLEEPLESS, 12, 12, {5, 0, 0}},
    {&SLEEPLESS, 13, 5, {5, 2, 2}},
    {&LITTLE, 7, 101, {4, 0, 1}},
    {&LITTLE, 7, 6.1, {4, 2, 2}},
    {&FIXED, 13, 6, {0, 0, 0}},
    {&FIXED, 13, 5, {NO_LEVEL, NO_LEVEL, NO_LEVEL}},
    {&TIGHT, 2.9, 1, {2, 1, 1}},
    {&TIGHT, 2.1, 1, {2, 0, 0}}, /* At level 0, rounding makes it a little over 1 s. */
    {&BUMPY, 31, 97, {7, 0, 5}},
    {&BUMPY, 31, 11, {7, 6, 6}},
    {&BIG, 12.000001, 12, {5, 1, 2}}, /* At level 0 it is late, though only just. */
    {&CAPPED, 3, 9, {1, 0, 1}},
    {&CAPPED, 3, 2, {NO_LEVEL, NO_LEVEL, NO_LEVEL}},
    {&RESTLESS, 5, 4, {7, 2, 2}},
    {&RESTLESS, 2.8, 1, {7, 7, 7}},
    {.core = NULL},
};

static const char *window_remark(const struct window *window, double got)
{
    if (isinf(window->joules))
        return "The job is late at this level. Ask on_time, which forgives only rounding.";
    if (isinf(got))
        return "The job is on time, as is one that ends at the very deadline. Use on_time.";
    const struct cost job = job_cost(window->core, window->level, window->work);
    if (got > 0 && near(got, job.joules))
        return "That is the job alone. The core still draws power while it idles.";
    if (near(got - window->joules, window->core->idle_watts * job.seconds))
        return "The core idles only once the job is done, not for the whole window.";
    return "The window has a busy part and an idle part. Do the tests of task 1 pass?";
}

TEST(window_energy, 8, "a window's energy includes its idle time, and a late job is refused")
{
    static const struct window windows[] = {
        {&BIG, 1, 12, 12, 20.28},         {&BIG, 5, 12, 12, 26.75},
        {&BIG, 0, 12, 12, 28.32},         {&BIG, 0, 12, 11.9, INFINITY},
        {&LITTLE, 2, 7, 6.1, 3.42},       {&LITTLE, 0, 0, 5, 0.25},
        {&SLEEPLESS, 4, 13, 7, 47.86625}, {&FIXED, 0, 13, 5, INFINITY},
        {&TIGHT, 2, 2.9, 3, 1.0527},      {&TIGHT, 0, 2.1, 1, 0.2268},
        {&BUMPY, 5, 31, 17, 25.9040421},  {&BIG, 0, 12.000001, 12, INFINITY},
        {&RESTLESS, 3, 5, 4, 4.29212121}, {.core = NULL},
    };
    for (int i = 0; i < COUNT(SCALES); i++) {
        for (const struct window *row = windows; row->core; row++) {
            const struct window window = {row->core, row->level, row->work * SCALES[i],
                                          row->deadline * SCALES[i], row->joules * SCALES[i]};
            check_trying("calling window_joules for work of %.9g on %s at level %d, due in %.9g s",
                         window.work, window.core->name, window.level, window.deadline);
            const double got =
                window_joules(window.core, window.level, window.work, window.deadline);
            CHECK_NEAR("the joules", got, window.joules, window_remark(&window, got));
        }
    }
}

static const char *choice_remark(const struct choice *choice, enum strategy strategy, int got)
{
    if (choice->levels[strategy] == NO_LEVEL)
        return "The job is late even at the fastest level.";
    if (got == NO_LEVEL)
        return "There is a level that is on time, however much energy it takes.";
    if (got < 0 || got >= choice->core->level_count)
        return "The core has no such level. Return an index into core->levels.";
    if (got < choice->levels[CRAWL])
        return "The job is late at your level.";
    if (strategy == CRAWL)
        return "A slower level is on time. Ask on_time, which forgives rounding.";
    if (strategy == RACE)
        return "deadline.h says which level each strategy takes.";
    if (got == choice->levels[CRAWL])
        return "Yours is the slowest level that is on time. A slow level draws little power, "
               "but it pays static power for longest. Compare energies.";
    if (got == most_efficient_level(choice->core))
        return "Yours is cheapest for the job alone, but leaves more idle time to pay for. Compare "
               "whole windows.";
    return "Compare window_joules at every level: it may rise and then fall again.";
}

static void check_strategy(enum strategy strategy, const char *name)
{
    for (int i = 0; i < COUNT(SCALES); i++) {
        for (const struct choice *choice = choices; choice->core; choice++) {
            const double work = choice->work * SCALES[i], deadline = choice->deadline * SCALES[i];
            check_trying("calling choose_level with %s for work of %.9g on %s, due in %.9g s", name,
                         work, choice->core->name, deadline);
            const int got = choose_level(choice->core, strategy, work, deadline);
            CHECK(got == choice->levels[strategy],
                  "Expected level %d, got %d (%d is NO_LEVEL).\n%s", choice->levels[strategy], got,
                  NO_LEVEL, choice_remark(choice, strategy, got));
        }
    }
}

TEST(race_and_crawl, 4, "racing and crawling take the fastest and the slowest level on time")
{
    check_strategy(RACE, "RACE");
    check_strategy(CRAWL, "CRAWL");

    check_trying("calling choose_level for work of 0 on BIG, due in 3 s");
    const int race = choose_level(&BIG, RACE, 0, 3), crawl = choose_level(&BIG, CRAWL, 0, 3);
    CHECK(race == 5 && crawl == 0,
          "Every level is on time, so expected 5 for RACE and 0 for CRAWL, got %d and %d.", race,
          crawl);
}

TEST(cheapest_level, 8, "the cheapest level is found, be it fast, slow or in between")
{
    check_strategy(CHEAPEST, "CHEAPEST");

    struct generator numbers = {check_seed()};
    for (int round = 0; round < 300; round++) {
        const struct core core = varied_core(&numbers);
        const double work = round % 30 / 2.3, deadline = generator_between(&numbers, 1, 99) / 7.0;
        check_trying("calling choose_level with CHEAPEST for work of %g on a core like %s, with "
                     "seeded figures, due in %g s",
                     work, core.name, deadline);
        const int got = choose_level(&core, CHEAPEST, work, deadline);
        CHECK(got >= NO_LEVEL && got < core.level_count, "The core has no level %d.", got);
        const double least = got == NO_LEVEL ? INFINITY : window_joules(&core, got, work, deadline);
        CHECK(got == NO_LEVEL || !isinf(least),
              "By your window_joules, the job is late at your level %d.", got);
        for (int level = 0; level < core.level_count; level++) {
            const double joules = window_joules(&core, level, work, deadline);
            CHECK(joules >= least || near(joules, least),
                  "You chose level %d (%d is NO_LEVEL), but by your window_joules level %d is "
                  "cheaper: %g J against %g J.",
                  got, NO_LEVEL, level, joules, least);
        }
    }
}
