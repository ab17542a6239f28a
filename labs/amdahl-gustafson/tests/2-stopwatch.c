/* Task 2: one test for each flaw of the stopwatch. */
#include "job.h"

TASK(2);
CHECKER(plain);

TEST(wall_clock, 7, "the time is what a user waits, however many threads work")
{
    static const struct script scripts[] = {
        {.run = 0.25, .threads = 4},      {.run = 0.04, .threads = 0},
        {.run = 2.7, .threads = 1},       {.run = 0.00037, .threads = 7},
        {.run = 4321.0123, .threads = 2},
    };
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        check_trying("timing a job that lasts %.9g s, with %d thread(s) at work%s", scripts[i].run,
                     scripts[i].threads, scripts[i].threads == 0 ? " (it sleeps)" : "");
        check_steady(measure(scripts[i], 0, 3), scripts[i].run,
                     "Is the clock fine enough, and do all its digits reach the result?");
    }
}

TEST(fresh_input, 5, "every run is prepared, and preparing is not timed")
{
    for (int runs = 1; runs <= 7; runs += 3) {
        check_trying("timing %d run(s) of 0.02 s, after 0.05 s of warm-up; prepare takes 0.003 s",
                     runs);
        const struct script wanted = {
            .run = 0.02, .prepare = 0.003, .threads = 2, .uses_input = true};
        check_steady(measure(wanted, 0.05, runs), wanted.run, "Is prepare being timed too?");
    }
}

TEST(warm_up, 6, "the job is warmed up for as long as was asked, and those runs do not count")
{
    static const struct {
        double run;
        double warm;
    } cases[] = {{0.1, 0}, {0.5, 0.2}, {0.01, 0.1}, {0.0007, 0.5}, {0.3, 2}, {1, 300001.5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double warm = cases[i].warm;
        check_trying("timing 1 run, with warm_seconds = %g; the job takes %g s cold and %g s warm",
                     warm, 3 * cases[i].run, cases[i].run);
        const struct script wanted = {.run = cases[i].run, .threads = 3, .cold = fmax(warm, 1e-9)};
        const struct summary got = measure(wanted, warm, 1);
        CHECK(calls >= 2,
              "Expected a warm-up and then a timed run, but the job ran %d time(s).\n"
              "The warm-up has at least one run, even if warm_seconds is 0.",
              calls);
        const double warmed = running_time - took[calls - 1];
        CHECK(warmed >= warm,
              "The warm-up ended after %d run(s) and %g s, while the job was still cold.",
              calls - 1, warmed);
        CHECK(calls <= 3 || warmed - took[calls - 2] - took[calls - 3] < warm,
              "The warm-up went on for %d runs and %g s, well past the %g s asked for.", calls - 1,
              warmed, warm);
        check_steady(got, wanted.run, "Does a run of the warm-up count?");
    }
}

TEST(many_runs, 7, "the median, fastest and slowest of many noisy runs are reported")
{
    const char *const sorting =
        "Only the timed runs count. If you sort them, does that work?\n"
        "A comparison for qsort must read the array's own type, and it returns an int.";
    static const int counts[] = {5, 1, 2, 3, 4, 10, 101, 1000};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const int runs = counts[i];
        check_trying("timing %d run(s) of 0.02 to 0.04 s, of which one in five is held up", runs);
        const struct summary got =
            measure((struct script){.run = 0.02, .threads = 2, .noisy = true}, 0, runs);
        CHECK(calls >= runs && calls <= runs + 2,
              "Expected %d run(s) after a short warm-up, but the job ran %d time(s) in all.", runs,
              calls);
        check_time("fastest time", got.fastest, ranked(0, runs), sorting);
        check_time("slowest time", got.slowest, ranked(runs - 1, runs), sorting);
        check_time("median", got.median,
                   (ranked((runs - 1) / 2, runs) + ranked(runs / 2, runs)) / 2,
                   runs % 2 == 0
                       ? "The median of an even number of times is halfway between the middle two."
                       : "As many runs lie below a median as above it, unlike a mean.");
    }
}
