/* Task 2: predictions, set against pipelines that were drawn out step by step. */
#include "check.h"
#include "generator.h"
#include "predict.h"

#include <math.h>
#include <stddef.h>

TASK(2);
CHECKER(plain);

static void expect_time(struct stages stages, int chunks, double wanted)
{
    check_trying("timing up = %g, kernel = %g, down = %g and overhead = %g, with chunks = %d",
                 stages.up, stages.kernel, stages.down, stages.overhead, chunks);
    const double got = predict_time(stages, chunks);
    CHECK(fabs(got - wanted) <= 1e-9 * wanted,
          "predict_time is %.12g, but the pipeline takes %.12g.", got, wanted);
}

static void expect_known_times(void)
{
    static const struct {
        struct stages stages;
        int chunks;
        double time;
    } known[] = {
        {{12, 4, 4, 0}, 1, 20},      {{12, 4, 4, 0}, 4, 14},          {{4, 12, 4, 0}, 4, 14},
        {{4, 4, 12, 0}, 4, 14},      {{6, 6, 6, 0}, 3, 10},           {{12, 4, 4, 1}, 1, 23},
        {{12, 4, 4, 1}, 4, 20},      {{1, 7, 2, 0.5}, 2, 10.5},       {{0, 0, 0, 2}, 5, 14},
        {{3, 0, 1, 0}, 1000, 3.001}, {{3, 0, 1, 0}, 100000, 3.00001}, {{0, 0, 0, 0}, 3, 0}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        expect_time(known[i].stages, known[i].chunks, known[i].time);
}

static struct stages random_stages(struct generator *numbers)
{
    struct stages stages;
    stages.up = 1 + generator_below(numbers, 1000);
    stages.kernel = generator_below(numbers, 1000);
    stages.down = generator_below(numbers, 1000);
    stages.overhead = generator_below(numbers, 100) / 64.0;
    return stages;
}

TEST(time_predicted, 10, "predict_time is right, whichever stage is the slowest")
{
    expect_known_times();
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 200; trial++) {
        const struct stages s = random_stages(&numbers);
        const int chunks = 1 + (int)generator_below(&numbers, 50);
        const double time = predict_time(s, chunks);
        expect_time((struct stages){s.up, s.kernel, s.down, 0}, 1, s.up + s.kernel + s.down);
        check_trying("timing up = %g, kernel = %g, down = %g and overhead = %g, with chunks = %d",
                     s.up, s.kernel, s.down, s.overhead, chunks);
        const double turned =
            predict_time((struct stages){s.down, s.up, s.kernel, s.overhead}, chunks);
        CHECK(fabs(turned - time) <= 1e-6 * time,
              "predict_time is %.8g, but %.8g with the stages in another order.\n"
              "It should not change.",
              time, turned);
        CHECK(time >= s.up && time >= s.kernel && time >= s.down,
              "predict_time is %.8g, which is less than one stage takes alone.", time);
    }
}

static void expect_best(struct stages stages, int most)
{
    check_trying("choosing for up = %g, kernel = %g, down = %g and overhead = %g, with most = %d",
                 stages.up, stages.kernel, stages.down, stages.overhead, most);
    const int best = predict_best_chunks(stages, most);
    CHECK(best >= 1 && best <= most, "predict_best_chunks is %d, not from 1 to %d.", best, most);
    const int others[] = {best - 1, best + 1, 1, most};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        const int other = others[i];
        CHECK(other < 1 || other > most ||
                  predict_time(stages, best) <= predict_time(stages, other) * (1 + 1e-9),
              "predict_best_chunks is %d, which takes %.12g, but %d take only %.12g.", best,
              predict_time(stages, best), other, predict_time(stages, other));
    }
}

TEST(best_predicted, 5, "predict_best_chunks weighs the overlap against the overhead")
{
    expect_known_times();
    expect_best((struct stages){12, 4, 4, 0.5}, 100);
    expect_best((struct stages){12, 4, 4, 0.5}, 1);
    expect_best((struct stages){12, 4, 4, 0}, 37);
    expect_best((struct stages){12, 4, 4, 100}, 37);
    expect_best((struct stages){12, 0, 0, 0}, 37);
    expect_best((struct stages){12, 4, 4, 1e-6}, 100000);
    expect_best((struct stages){12, 4, 4, 0}, 100000);
    expect_best((struct stages){12e10, 4e10, 4e10, 5e9}, 100);
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 200; trial++) {
        const struct stages stages = random_stages(&numbers);
        expect_best(stages, 1 + (int)generator_below(&numbers, 200));
    }
}
