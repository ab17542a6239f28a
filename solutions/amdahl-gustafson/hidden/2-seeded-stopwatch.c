/* Task 2 on jobs of seeded lengths. */
#include "tests/job.h"

TASK(2);
CHECKER(plain);

enum {
    TRIES = 12
};

/* From 1 to 100 ms. */
static double any_seconds(struct generator *inputs)
{
    return (1000 + generator_below(inputs, 99000)) / 1e6;
}

TEST(wall_clock, 7, "any job's time is what a user waits")
{
    struct generator inputs = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const struct script wanted = {.run = any_seconds(&inputs) * (i % 2 ? 1 : 500),
                                      .threads = i % 5};
        check_trying("timing a job of %g s on %d thread(s)", wanted.run, wanted.threads);
        check_steady(measure(wanted, 0, 3), wanted.run, "Is the clock fine enough?");
    }
}

TEST(fresh_input, 5, "any job is prepared for each run, and preparing is not timed")
{
    struct generator inputs = {check_seed()};
    for (int runs = 1; runs <= TRIES; runs++) {
        struct script wanted = {.run = any_seconds(&inputs), .threads = 2, .uses_input = true};
        wanted.prepare = any_seconds(&inputs);
        check_trying("timing %d run(s) of %g s; prepare takes %g s", runs, wanted.run,
                     wanted.prepare);
        check_steady(measure(wanted, 0.3, runs), wanted.run, "Is prepare being timed too?");
    }
}

TEST(warm_up, 6, "any job is warmed up for as long as was asked")
{
    struct generator inputs = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        /* The time is up halfway through a run, so that rounding cannot change their number. */
        const double seconds = any_seconds(&inputs);
        const int needed = 1 + (int)generator_below(&inputs, 300);
        const double warm = 3 * seconds * (needed - 0.5);
        check_trying("warming up for %g s a job that takes %g s cold", warm, 3 * seconds);
        const struct summary got =
            measure((struct script){.run = seconds, .threads = 3, .cold = warm}, warm, 1);
        CHECK(calls == needed + 1 || calls == needed + 2,
              "Expected %d run(s) of warm-up, or one more, got %d.", needed, calls - 1);
        check_steady(got, seconds, "Does a run of the warm-up count?");
    }
}

TEST(many_runs, 7, "any number of noisy runs is summarised")
{
    struct generator inputs = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const int runs = i == 0 ? 1000 : 2 * (int)generator_below(&inputs, 50) + 1 + i % 2;
        const struct script wanted = {.run = any_seconds(&inputs), .threads = 2, .noisy = true};
        check_trying("timing %d noisy run(s) of %g s or more", runs, wanted.run);
        const struct summary got = measure(wanted, 0, runs);
        CHECK(calls >= runs && calls <= runs + 2,
              "Expected %d run(s) after a short warm-up, got %d in all.", runs, calls);
        check_time("fastest time", got.fastest, ranked(0, runs), "See stopwatch.h.");
        check_time("slowest time", got.slowest, ranked(runs - 1, runs), "See stopwatch.h.");
        check_time("median", got.median,
                   (ranked((runs - 1) / 2, runs) + ranked(runs / 2, runs)) / 2, "See stopwatch.h.");
    }
}
