/* Task 4: the plans are read, not run. */
#include "check.h"
#include "experiment.h"
#include "generator.h"

#include <math.h>
#include <stddef.h>

TASK(4);
CHECKER(plain);

static void check_dial(long steps, double share)
{
    check_trying("calling problem_with_share(%ld, %g)", steps, share);
    const struct problem got = problem_with_share(steps, share);
    CHECK(got.links >= 0 && got.items >= 0 && got.links + got.items == steps,
          "Expected %ld steps in all, got %ld links and %ld items.", steps, got.links, got.items);
    CHECK(fabs((double)got.links - share * (double)steps) <= 0.501,
          "Got %ld links, a share of %.9g. Another number comes nearer.", got.links,
          (double)got.links / (double)steps);
}

static void check_problem(const char *name, struct problem got, struct problem expected,
                          const char *why)
{
    CHECK(got.links == expected.links && got.items == expected.items,
          "Expected the %s to have %ld links and %ld items, got %ld and %ld. %s", name,
          expected.links, expected.items, got.links, got.items, why);
}

static void check_plan(struct experiment got, struct problem problem, int threads, const char *why)
{
    CHECK(got.trial.program == PARALLEL_PROGRAM, "The trial does not run the parallel program.");
    CHECK(got.trial.threads == threads, "Expected a trial on %d thread(s), got %d.", threads,
          got.trial.threads);
    check_problem("trial", got.trial.problem, problem, why);
    CHECK(got.baseline.program == SERIAL_PROGRAM,
          "The baseline is the parallel program. Even on one thread it has overheads that a user "
          "of the serial program never pays.");
    check_problem("baseline", got.baseline.problem, problem,
                  "A speedup compares two runs of the same problem.");
}

static const struct {
    struct problem problem;
    int threads;
    struct problem grown;
} cases[] = {
    {{10, 90}, 4, {10, 360}},
    {{7, 13}, 1, {7, 13}},
    {{0, 101}, 3, {0, 303}},
    {{5, 0}, 2, {5, 0}},
    {{0, 0}, 5, {0, 0}},
    {{31, 1}, 7, {31, 7}},
    {{997, 100000007}, 64, {997, 6400000448}},
};

TEST(dial, 4, "a problem has the size and the serial share that were asked for")
{
    static const long sizes[] = {100, 0, 1, 2, 7, 101, 1000000000000};
    static const double shares[] = {0.25, 0, 1, 0.5, 0.05, 0.29, 0.999};
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++)
        for (size_t share = 0; share < sizeof shares / sizeof *shares; share++)
            check_dial(sizes[size], shares[share]);

    struct generator numbers = {check_seed()};
    for (int i = 0; i < 200; i++) {
        const long steps = generator_below(&numbers, 100000);
        check_dial(steps, generator_below(&numbers, 1001) / 1000.0);
    }
}

TEST(strong_plan, 5, "strong scaling keeps the problem, and has the right baseline")
{
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct problem problem = cases[i].problem;
        const int threads = cases[i].threads;
        check_trying("planning strong scaling of %ld links and %ld items to %d thread(s)",
                     problem.links, problem.items, threads);
        check_plan(strong_experiment(problem, threads), problem, threads,
                   "Strong scaling changes only the team.");
    }
}

TEST(weak_plan, 6, "weak scaling grows the problem with the team")
{
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct problem problem = cases[i].problem;
        const int threads = cases[i].threads;
        check_trying("planning weak scaling of %ld links and %ld items to %d thread(s)",
                     problem.links, problem.items, threads);
        check_plan(weak_experiment(problem, threads), cases[i].grown, threads,
                   "Weak scaling keeps the chain, and each thread's load, as they were.");
    }
}
