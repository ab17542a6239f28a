/* Task 1: tables of values for one busy core. */
#include "labkit_helpers.h"
#include "odd-chips.h"
#include "power.h"

#include <stddef.h>

TASK(1);
CHECKER(plain);

struct row {
    const struct core *core;
    int level;
    double work;
    double watts;
    double seconds;
    double joules;
    double per_watt;
};

static const struct row rows[] = {
    {&BIG, 1, 12, 2.98, 6, 17.88, 0.67114094},
    {&BIG, 5, 12, 11.375, 2, 22.75, 0.527472527},
    {&BIG, 0, 0.7, 2.36, 0.7, 1.652, 0.423728814},
    {&LITTLE, 2, 7, 0.584, 5.83333333, 3.40666667, 2.05479452},
    {&LITTLE, 4, 0, 1.64, 0, 0, 1.2195122},
    {&LEAKY, 3, 101, 7.62, 25.25, 192.405, 0.524934383},
    {&FIXED, 0, 13, 2.4901, 5.09803922, 12.6946275, 1.02405526},
    {&TIGHT, 1, 2.9, 0.7488, 0.743589744, 0.5568, 5.20833333},
    {&BUMPY, 7, 31, 6.2911, 8.55172414, 53.7997517, 0.576210838},
    {&CAPPED, 1, 3e+12, 2.1272, 3.57142857e+12, 7.59714286e+12, 0.394885295},
    {&RESTLESS, 7, 0.004, 0.29, 0.00140350877, 0.000407017544, 9.82758621},
    {.core = NULL},
};

static void trying(const char *function, const struct row *row)
{
    const struct level level = row->core->levels[row->level];
    check_trying("calling %s for %s at level %d (%g GHz, %g V)", function, row->core->name,
                 row->level, level.gigahertz, level.volts);
}

static const char *power_remark(const struct row *row, double got)
{
    if (near(got + row->core->static_watts, row->watts))
        return "That is the dynamic power alone. A busy core draws its static power too.";
    if (near(got - row->core->idle_watts, row->watts))
        return "That is too much by the idle power, which a busy core does not draw.";
    struct core changed = *row->core;
    changed.levels[row->level].volts *= 2;
    if (got > 0 && near(busy_watts(&changed, row->level), got))
        return "Your answer stays the same if this level's voltage is doubled. Each level has a "
               "voltage of its own.";
    return "See the formula in README.md. With volts and gigahertz, k gives watts as it stands.";
}

TEST(busy_power, 5, "power follows the level's frequency and voltage, and has a static part")
{
    for (const struct row *row = rows; row->core; row++) {
        trying("busy_watts", row);
        const double got = busy_watts(row->core, row->level);
        CHECK_NEAR("the watts", got, row->watts, power_remark(row, got));
    }
}

TEST(job_energy, 5, "a job's time and energy are right")
{
    for (const struct row *row = rows; row->core; row++) {
        check_trying("calling job_cost for work of %g on %s at level %d", row->work,
                     row->core->name, row->level);
        const struct cost got = job_cost(row->core, row->level, row->work);
        CHECK_NEAR("the seconds", got.seconds, row->seconds,
                   near(got.seconds, row->seconds * row->core->per_cycle)
                       ? "This core finishes more than one instruction a cycle: see per_cycle."
                       : "power.h says how much work a core finishes in a second.");
        CHECK_NEAR("the joules", got.joules, row->joules,
                   near(got.joules, row->watts)
                       ? "That is the power. A watt is a joule each second: for how many seconds?"
                       : "The time is right. Does the test busy_power pass?");
    }
}

TEST(per_watt, 5, "performance per watt is right, and its best level is found")
{
    for (const struct row *row = rows; row->core; row++) {
        trying("performance_per_watt", row);
        const double got = performance_per_watt(row->core, row->level);
        CHECK_NEAR("the performance per watt", got, row->per_watt,
                   near(1 / got, row->per_watt)
                       ? "That is upside down: more should be better."
                       : "Performance is billions of instructions a second, not gigahertz.");
    }

    static const struct {
        const struct core *core;
        int level;
    } peaks[] = {{&BIG, 2},   {&LITTLE, 2}, {&LEAKY, 5},  {&FIXED, 0},
                 {&TIGHT, 0}, {&BUMPY, 5},  {&CAPPED, 1}, {&RESTLESS, 7}};
    for (size_t i = 0; i < sizeof peaks / sizeof *peaks; i++) {
        check_trying("calling most_efficient_level for %s", peaks[i].core->name);
        const int got = most_efficient_level(peaks[i].core);
        CHECK(got == peaks[i].level,
              "Expected level %d, got %d.\nThe best may be any level, even one beyond a dip.",
              peaks[i].level, got);
    }

    struct generator numbers = {check_seed()};
    for (int round = 0; round < 200; round++) {
        const struct core core = varied_core(&numbers);
        check_trying("calling most_efficient_level for a core like %s, with seeded figures",
                     core.name);
        const int got = most_efficient_level(&core);
        CHECK(got >= 0 && got < core.level_count, "The core has no level %d.", got);
        for (int level = 0; level < core.level_count; level++)
            CHECK(performance_per_watt(&core, level) <=
                      performance_per_watt(&core, got) * (1 + 1e-5),
                  "You chose level %d, but by your performance_per_watt level %d is better.", got,
                  level);
    }
}
