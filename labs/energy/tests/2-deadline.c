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
    {.core = NULL},
};

static const char *window_remark(const struct window *window, double got)
{
    if (isinf(window->joules))
        return "The job is late at this level.";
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
        {&BUMPY, 5, 31, 17, 25.9040421},  {.core = NULL},
    };
    for (const struct window *window = windows; window->core; window++) {
        check_trying("calling window_joules for work of %g on %s at level %d, due in %g s",
                     window->work, window->core->name, window->level, window->deadline);
        const double got =
            window_joules(window->core, window->level, window->work, window->deadline);
        CHECK_NEAR("the joules", got, window->joules, window_remark(window, got));
    }
}

static const char *choice_remark(const struct choice *choice, enum strategy strategy, int got)
{
    if (choice->levels[strategy] == NO_LEVEL)
        return "The job is late even at the fastest level.";
    if (got == NO_LEVEL)
        return "There is a level that is on time.";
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
    for (const struct choice *choice = choices; choice->core; choice++) {
        check_trying("calling choose_level with %s for work of %g on %s, due in %g s", name,
                     choice->work, choice->core->name, choice->deadline);
        const int got = choose_level(choice->core, strategy, choice->work, choice->deadline);
        CHECK(got == choice->levels[strategy], "Expected level %d, got %d (%d is NO_LEVEL).\n%s",
              choice->levels[strategy], got, NO_LEVEL, choice_remark(choice, strategy, got));
    }
}

TEST(race_and_crawl, 4, "racing and crawling take the fastest and the slowest level on time")
{
    check_strategy(RACE, "RACE");
    check_strategy(CRAWL, "CRAWL");
}

TEST(cheapest_level, 8, "the cheapest level is found, be it fast, slow or in between")
{
    check_strategy(CHEAPEST, "CHEAPEST");
}
