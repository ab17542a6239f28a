/* What a dialled problem and a planned experiment must be like. */
#ifndef PLANS_H
#define PLANS_H

#include "check.h"
#include "experiment.h"

#include <math.h>

static void check_dial(long steps, double share)
{
    check_trying("calling problem_with_share(%ld, %g)", steps, share);
    const struct problem got = problem_with_share(steps, share);
    CHECK(got.links >= 0 && got.items >= 0 && got.links + got.items == steps,
          "Expected %ld steps in all, got %ld links and %ld items.\n"
          "Round only one part, and give the other what is left.",
          steps, got.links, got.items);
    CHECK(fabs((double)got.links - share * (double)steps) <= 0.501,
          "Got %ld links, a share of %.9g. Another number comes nearer.\n"
          "The links are the serial part. A cast to long cuts off; it does not round.",
          got.links, (double)got.links / (double)steps);
}

static void check_problem(const char *name, struct problem got, struct problem expected,
                          const char *why)
{
    CHECK(got.links == expected.links && got.items == expected.items,
          "Expected the %s to have %ld links and %ld items, got %ld and %ld.\n%s", name,
          expected.links, expected.items, got.links, got.items, why);
}

static void check_plan(struct experiment got, struct problem problem, int threads, const char *why)
{
    CHECK(got.trial.program == PARALLEL_PROGRAM, "The trial does not run the parallel program.");
    CHECK(got.trial.threads == threads, "Expected a trial on %d thread(s), got %d.", threads,
          got.trial.threads);
    check_problem("trial", got.trial.problem, problem, why);
    CHECK(got.baseline.program == SERIAL_PROGRAM,
          "The baseline is the parallel program.\n"
          "Even on one thread it has overheads that a user of the serial program never pays.");
    check_problem("baseline", got.baseline.problem, problem,
                  "A speedup compares two runs of the same problem.");
}

#endif
