/* Task 2: predictions on seeded stages, set against a pipeline that is followed step by step. */
#include "check.h"
#include "generator.h"
#include "predict.h"

#include <math.h>

TASK(2);
CHECKER(plain);

static double simulate(struct stages stages, int chunks)
{
    const double whole[] = {stages.up, stages.kernel, stages.down};
    double free_at[3] = {0};
    for (int chunk = 0; chunk < chunks; chunk++) {
        double ready = 0;
        for (int stage = 0; stage < 3; stage++) {
            ready = fmax(ready, free_at[stage]) + whole[stage] / chunks + stages.overhead;
            free_at[stage] = ready;
        }
    }
    return free_at[2];
}

static struct stages random_stages(struct generator *numbers)
{
    struct stages stages;
    stages.up = (1 + generator_below(numbers, 8000)) / 8.0;
    stages.kernel = generator_below(numbers, 8000) / 8.0;
    stages.down = generator_below(numbers, 8000) / 8.0;
    stages.overhead = generator_below(numbers, 100) / 64.0;
    return stages;
}

TEST(time_predicted, 10, "predict_time is right, whichever stage is the slowest")
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 200; trial++) {
        const struct stages s = random_stages(&numbers);
        const int chunks = 1 + (int)generator_below(&numbers, 100);
        check_trying("timing up = %g, kernel = %g, down = %g and overhead = %g, with chunks = %d",
                     s.up, s.kernel, s.down, s.overhead, chunks);
        const double got = predict_time(s, chunks);
        const double wanted = simulate(s, chunks);
        CHECK(fabs(got - wanted) <= 1e-6 * wanted,
              "predict_time is %.8g, but the pipeline takes %.8g.", got, wanted);
    }
}

TEST(best_predicted, 5, "predict_best_chunks weighs the overlap against the overhead")
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 200; trial++) {
        const struct stages s = random_stages(&numbers);
        const int most = 1 + (int)generator_below(&numbers, 100);
        check_trying(
            "choosing for up = %g, kernel = %g, down = %g and overhead = %g, with most = %d", s.up,
            s.kernel, s.down, s.overhead, most);
        const int best = predict_best_chunks(s, most);
        CHECK(best >= 1 && best <= most, "predict_best_chunks is %d, not from 1 to %d.", best,
              most);
        const double time = simulate(s, best);
        for (int other = 1; other <= most; other++)
            CHECK(time <= simulate(s, other) * (1 + 1e-6),
                  "predict_best_chunks is %d, which takes %.8g, but %d take only %.8g.", best, time,
                  other, simulate(s, other));
    }
}
