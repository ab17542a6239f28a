/* Task 3 on seeded chips and tasks. The oracle reads each number as a placement, digit by digit. */
#include "model.h"
#include "tests/searches.h"

TASK(3);
CHECKER(plain);

enum {
    ROUNDS = 42
};

struct seeded {
    struct core cores[MOST_CORES];
    struct chip chip;
    struct problem problem;
};

static double model_placement(const struct chip *chip, const double *work, int count,
                              const int *core_of, double deadline)
{
    double joules = 0;
    for (int core = 0; core < chip->core_count; core++) {
        double load = 0;
        for (int task = 0; task < count; task++)
            load += core_of[task] == core ? work[task] : 0;
        joules += model_cheapest(chip->cores[core], load, deadline);
    }
    return joules;
}

static double model_least(const struct problem *problem)
{
    const int base = problem->chip->core_count;
    double least = INFINITY;
    for (long number = lround(pow(base, problem->count)) - 1; number >= 0; number--) {
        int core_of[MOST_TASKS] = {0};
        for (long task = 0, rest = number; rest > 0; task++, rest /= base)
            core_of[task] = (int)(rest % base);
        least = fmin(least, model_placement(problem->chip, problem->work, problem->count, core_of,
                                            problem->deadline));
    }
    return least;
}

static void seed_problem(struct seeded *seeded, struct generator *numbers, int round)
{
    seeded->chip = (struct chip){.name = "seeded", .core_count = 1 + round % MOST_CORES};
    for (int core = 0; core < seeded->chip.core_count; core++) {
        seeded->cores[core] = seeded_core(numbers);
        seeded->chip.cores[core] = &seeded->cores[core];
    }
    seeded->problem = (struct problem){&seeded->chip, between(numbers, 1, 8), round % 7, {0}};
    for (int task = 0; task < seeded->problem.count; task++)
        seeded->problem.work[task] = between(numbers, 0.2, 6);
}

TEST(placement_energy, 10, "the energy of any placement is right")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        struct seeded seeded;
        seed_problem(&seeded, &numbers, round);
        const struct problem *problem = &seeded.problem;
        int core_of[MOST_TASKS] = {0};
        for (int task = 0; task < problem->count; task++)
            core_of[task] = (int)generator_below(&numbers, (uint32_t)seeded.chip.core_count);
        check_trying("rating seeded placement %d", round);
        const double expected = model_placement(problem->chip, problem->work, problem->count,
                                                core_of, problem->deadline);
        const double got = placement_joules(problem->chip, problem->work, problem->count, core_of,
                                            problem->deadline);
        CHECK_NEAR("the joules", got, expected, "See placement.h.");
    }
}

/* With one task or one core, a rule of thumb finds the cheapest placement too. */
TEST(easy_placements, 8, "any one task goes to the core that suits it, and any tasks to one core")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        struct seeded seeded;
        seed_problem(&seeded, &numbers, round);
        if (seeded.chip.core_count > 1 && seeded.problem.count > 1)
            seeded.problem.count = 1;
        check_trying("placing easy seeded problem %d", round);
        check_search(&seeded.problem, model_least(&seeded.problem), model_placement);
    }
}

/* Whether the cheapest placement is on time, and needs two cores or more. */
static bool is_hard(const struct problem *problem, double least)
{
    for (int core = 0; core < problem->chip->core_count; core++) {
        int core_of[MOST_TASKS] = {0};
        for (int task = 0; task < problem->count; task++)
            core_of[task] = core;
        if (model_placement(problem->chip, problem->work, problem->count, core_of,
                            problem->deadline) <= least)
            return false;
    }
    return true;
}

TEST(hard_placements, 12, "the cheapest placement is found on any chip")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        struct seeded seeded;
        seed_problem(&seeded, &numbers, round);
        const double least = model_least(&seeded.problem);
        check_trying("placing seeded problem %d", round);
        if (is_hard(&seeded.problem, least))
            check_search(&seeded.problem, least, model_placement);
    }
}
