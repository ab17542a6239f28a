/* Task 3: placements with their energies, and problems with their least energies. */
#include "odd-chips.h"
#include "searches.h"

#include <stdio.h>

TASK(3);
CHECKER(plain);

struct placed {
    struct problem problem;
    int core_of[MOST_TASKS];
    double joules;
    const char *remark;
};

struct solved {
    struct problem problem;
    double least;
};

/* core_of may be NULL. */
static void trying(const char *function, const struct problem *problem, const int *core_of)
{
    char text[32 * MOST_TASKS] = " none";
    for (int task = 0, length = 0; task < problem->count; task++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%s %g", task ? "," : "",
                           problem->work[task]);
        if (core_of)
            length +=
                snprintf(text + length, sizeof text - (size_t)length, " on core %d", core_of[task]);
    }
    check_trying("calling %s for the chip %s, due in %g s, with these tasks:\n %s", function,
                 problem->chip->name, problem->deadline, text);
}

TEST(placement_energy, 10, "a placement's energy counts every core, each at its cheapest level")
{
    static const struct placed rows[] = {
        {{&SINGLE, 12, 1, {12}}, {0}, 18.88, "This is task 2: one core at its cheapest level."},
        {{&SINGLE, 3, 2, {5, 7}},
         {0, 0},
         16.83,
         "Tasks on one core share one window. Add up their work before you choose a level."},
        {{&MIXED, 3, 4, {6, 4, 3, 2}},
         {0, 1, 2, 3},
         16.6333333,
         "Each core has figures, a load and a level of its own."},
        {{&MIXED, 3, 3, {6, 4, 3}},
         {0, 0, 2},
         17.06,
         "Cores 1 and 3 have no task, but they idle until the deadline."},
        {{&MIXED, 7, 0, {0}}, {0}, 6.3, "There is no task, but every core idles."},
        {{&MIXED, 3, 3, {6, 4, 3}},
         {0, 3, 3},
         INFINITY,
         "Core 3 could finish either of its tasks in time, but not both."},
        {{&TWINS, 1, 2, {2, 8}},
         {0, 1},
         INFINITY,
         "Core 1 is late at every level. Look for NO_LEVEL before you use a level as an index."},
        {{&ODD, 3.7, 8, {1.3, 7, 0, 2.9, 5, 0.7, 3.1, 1.1}},
         {2, 1, 0, 0, 1, 2, 2, 0},
         24.9172779,
         "This chip, in tests/odd-chips.h, has three cores of three kinds."},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const struct problem *problem = &rows[i].problem;
        trying("placement_joules", problem, rows[i].core_of);
        /* Arrays of just the right size, so that a read past the end is reported. */
        const size_t count = (size_t)problem->count;
        double *work =
            memcpy(poisoned_doubles(problem->count), problem->work, count * sizeof *work);
        int *core_of = memcpy(poisoned_array(problem->count, sizeof *core_of), rows[i].core_of,
                              count * sizeof *core_of);
        const double got =
            placement_joules(problem->chip, work, problem->count, core_of, problem->deadline);
        CHECK(memcmp((const void *)work, (const void *)problem->work, count * sizeof *work) == 0 &&
                  memcmp(core_of, rows[i].core_of, count * sizeof *core_of) == 0,
              "An input was changed.");
        free(work);
        free(core_of);
        CHECK_NEAR("the joules", got, rows[i].joules, rows[i].remark);
    }
}

static void check_searches(const struct solved *rows, int count, double scale)
{
    for (int i = 0; i < count; i++) {
        struct problem scaled = rows[i].problem;
        scaled.deadline *= scale;
        for (int task = 0; task < scaled.count; task++)
            scaled.work[task] *= scale;
        /* Unscaled, it lies in memory that cannot be written. */
        const struct problem *problem = scale == 1 ? &rows[i].problem : &scaled;
        trying("cheapest_placement", problem, NULL);
        check_search(problem, rows[i].least * scale, placement_joules);
    }
}

/* On a seeded chip, no placement drawn at random may be cheaper than the one that was found. */
static void check_unbeaten(struct generator *numbers, int core_count, int count)
{
    struct core cores[MOST_CORES];
    struct chip chip = {.name = "with seeded cores", .core_count = core_count};
    for (int i = 0; i < core_count; i++) {
        cores[i] = varied_core(numbers);
        chip.cores[i] = &cores[i];
    }
    struct problem problem = {&chip, generator_between(numbers, 10, 50) / 10.0, count, {0}};
    for (int task = 0; task < count; task++)
        problem.work[task] = generator_between(numbers, 0, 50) / 10.0;

    trying("cheapest_placement", &problem, NULL);
    int core_of[MOST_TASKS];
    const double least = cheapest_placement(&chip, problem.work, count, problem.deadline, core_of);
    check_search(&problem, least, placement_joules);
    for (int draw = 0; draw < 200; draw++) {
        struct string words = {""};
        for (int task = 0; task < count; task++) {
            core_of[task] = generator_between(numbers, 0, core_count - 1);
            string_add(&words, " %d", core_of[task]);
        }
        const double joules =
            placement_joules(&chip, problem.work, count, core_of, problem.deadline);
        CHECK(joules >= least || near(joules, least),
              "You found %.7g J, but by your placement_joules the cores%s take only %.7g J.\n"
              "Does your search reach every placement?",
              least, words.text, joules);
    }
}

TEST(easy_placements, 8, "a few tasks go to the cores that suit them, or are found to be late")
{
    static const struct solved rows[] = {
        {{&MIXED, 5, 1, {3}}, 5.7975},      {{&MIXED, 5, 1, {11}}, 17.4066667},
        {{&SINGLE, 3, 2, {5, 7}}, 16.83},   {{&MIXED, 10, 3, {2, 2, 2}}, 11.595},
        {{&PAIR, 5, 2, {1, 2}}, 3.5475}, /* Every task is on the last core. */
        {{&MIXED, 5e6, 1, {3e6}}, 5797500}, {{&MIXED, 7, 0, {0}}, 6.3},
        {{&MIXED, 2, 1, {13}}, INFINITY},   {{&ALL_LITTLE, 2.9, 5, {3, 3, 3, 3, 3}}, INFINITY},
    };
    for (int i = 0; i < COUNT(SCALES); i++)
        check_searches(rows, COUNT(rows), SCALES[i]);
}

TEST(hard_placements, 12, "the cheapest placement is found where rules of thumb miss it")
{
    static const struct solved rows[] = {
        {{&MIXED, 3, 5, {3, 3, 2, 2, 2}}, 12.1916667},
        {{&MIXED, 2.3, 5, {2, 5, 3, 7, 1.5}}, 20.9135417},
        {{&ODD, 4.1, 5, {3, 3, 2, 2, 2}}, 9.84249474},
        {{&ODD, 3.7, 7, {1.3, 7, 0, 2.9, 5, 0.7, 3.1}}, 20.1446508},
        {{&MIXED, 2, 8, {5, 5, 4, 4, 3, 3, 4, 4}}, 52.06},
        {{&QUARTET, 1.7, 6, {4.1, 1.3, 6, 0.9, 2.9, 3.3}}, 24.6975},
        {{&QUARTET, 11, 8, {0.9, 1.3, 0.6, 1.1, 0.7, 1.7, 0.8, 1.2}},
         12.93975}, /* Every task is on the last core. */
    };
    check_searches(rows, COUNT(rows), 1);

    struct generator numbers = {check_seed()};
    for (int round = 0; round < 40; round++)
        check_unbeaten(&numbers, 2 + round % 3, 2 + round % 4);
}
