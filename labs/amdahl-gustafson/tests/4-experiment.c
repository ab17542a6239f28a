/* Task 4: the plans are read, not run. */
#include "generator.h"
#include "plans.h"

#include <stddef.h>

TASK(4);
CHECKER(plain);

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
    {{5000000011, 90071992547411}, 100003, {5000000011, 9007469470718742233}},
};

TEST(dial, 4, "a problem has the size and the serial share that were asked for")
{
    static const long sizes[] = {100, 0, 1, 2, 7, 101, 999999999989, 1000000000000};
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
