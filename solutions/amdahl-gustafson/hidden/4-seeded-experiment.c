/* Task 4 on seeded problems. */
#include "generator.h"
#include "tests/plans.h"

#include <stdbool.h>

TASK(4);
CHECKER(plain);

enum {
    TRIES = 200
};

static void check_plans(struct experiment (*plan)(struct problem, int), bool grows)
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const long links = generator_below(&numbers, 1000);
        const long items = generator_below(&numbers, 1000000000);
        const int threads = 1 + i % 64;
        check_trying("planning for %ld links, %ld items and %d thread(s)", links, items, threads);
        check_plan(plan((struct problem){links, items}, threads),
                   (struct problem){links, grows ? items * threads : items}, threads,
                   "See experiment.h.");
    }
}

TEST(dial, 4, "any size and serial share can be set")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < TRIES; i++) {
        const long steps = generator_below(&numbers, 1000) * (i % 2 ? 1 : 999999937L);
        check_dial(steps, generator_below(&numbers, 1001) / 1000.0);
    }
}

TEST(strong_plan, 5, "strong scaling keeps any problem")
{
    check_plans(strong_experiment, false);
}

TEST(weak_plan, 6, "weak scaling grows any problem with the team")
{
    check_plans(weak_experiment, true);
}
