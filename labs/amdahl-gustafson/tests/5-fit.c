/* Task 5: tables of samples, exact and noisy, each with the share that fits it best. */
#include "fit.h"
#include "generator.h"
#include "tolerance.h"

#include <stdio.h>

TASK(5);
CHECKER(plain);

enum {
    MAX_SAMPLES = 6,
    COPIES = 37,
    MANY_COPIES = 17001
};

struct row {
    double share;
    int count;
    struct sample samples[MAX_SAMPLES];
};

static const char *remark(const struct row *row, double got)
{
    if (isnan(row->share))
        return "No sample has two threads or more, so every share fits alike: see fit.h.";
    if (!isfinite(got))
        return "Did you divide by 0, for a sample on one thread, or read past the last sample?";
    if (near(-got, row->share))
        return "Only the sign is wrong. Check the signs of your x and y.";
    if (row->count == 1)
        return "One sample fits exactly. Put your share back into the law: does that speedup come "
               "out?\n"
               "Remember that an int divided by an int is an int.";
    return "The sum of squares in fit.h is least there. Is your y - share * x, but for its sign,\n"
           "the very difference that it squares? Other ways to rearrange the law give other fits.";
}

typedef double fitter(const struct sample *samples, int count);

/* Fits a copy that has no room to spare. */
static double fit_copy(fitter *fit, const struct sample *samples, int count)
{
    const size_t bytes = (size_t)count * sizeof *samples;
    struct sample *copy = memcpy(poisoned_array(count, sizeof *copy), samples, bytes);
    const double share = fit(copy, count);
    for (int i = 0; i < count; i++)
        CHECK(copy[i].threads == samples[i].threads && copy[i].speedup == samples[i].speedup,
              "samples[%d] was changed.", i);
    free(copy);
    return share;
}

static void check_row(fitter *fit, const struct row *row)
{
    char text[32 * MAX_SAMPLES] = " none";
    for (int i = 0, length = 0; i < row->count; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, " (%d, %g)",
                           row->samples[i].threads, row->samples[i].speedup);
    check_trying("fitting these samples of (threads, speedup):\n %s", text);
    double got = fit_copy(fit, row->samples, row->count);
    CHECK_NEAR("the share", got, row->share, remark(row, got));

    struct generator numbers = {check_seed()};
    const int copies = row->count == MAX_SAMPLES ? MANY_COPIES : COPIES;
    struct sample *shuffled = poisoned_array(copies * row->count, sizeof *shuffled);
    for (int i = 0; i < copies * row->count; i++) {
        const uint32_t place = generator_below(&numbers, (uint32_t)i + 1);
        shuffled[i] = shuffled[place];
        shuffled[place] = row->samples[i % row->count];
    }
    check_trying("fitting %d copies, shuffled, of these samples:\n %s", copies, text);
    got = fit_copy(fit, shuffled, copies * row->count);
    CHECK_NEAR("the share", got, row->share,
               "Neither order nor repetition should move it. Are the sums kept in doubles?");
    free(shuffled);
}

TEST(fit_strong, 8, "the f that best fits strong scaling is found")
{
    static const struct row rows[] = {
        {0.2, 1, {{4, 2.5}}},
        {0.2, 3, {{1, 1}, {4, 2.5}, {16, 4}}},
        {0, 2, {{2, 2}, {7, 7}}},
        {0.10142708, 2, {{2, 1.7}, {8, 5.2}}},
        {0.0998541701, 6, {{1, 0.93}, {2, 1.83}, {3, 2.41}, {5, 3.7}, {13, 5.9}, {61, 8.8}}},
        {0.104073885, 4, {{4, 3.1}, {4, 3.4}, {4, 2.6}, {2, 1.9}}},
        {-0.0703582132, 2, {{2, 2.2}, {4, 4.9}}},
        {1.49142857, 2, {{2, 0.9}, {3, 0.7}}},
        {6.52, 2, {{2, 0.3}, {3, 0.2}}},
        {0.0499226276, 3, {{131, 17}, {100003, 21}, {2, 1.9}}},
        {NAN, 2, {{1, 0.97}, {1, 1.01}}},
        {NAN, 0, {{0, 0}}},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        check_row(fit_amdahl, &rows[i]);
}

TEST(fit_weak, 7, "the f' that best fits weak scaling is found")
{
    static const struct row rows[] = {
        {0.2, 1, {{4, 3.4}}},
        {0.2, 3, {{1, 1}, {4, 3.4}, {16, 13}}},
        {0, 2, {{2, 2}, {7, 7}}},
        {0.118, 2, {{2, 1.7}, {8, 7.2}}},
        {0.139747676, 6, {{1, 0.93}, {2, 1.83}, {3, 2.81}, {5, 4.4}, {13, 11.9}, {61, 52.5}}},
        {0.314285714, 4, {{4, 3.1}, {4, 3.4}, {4, 2.6}, {2, 1.9}}},
        {-0.29, 2, {{2, 2.2}, {4, 4.9}}},
        {1.14, 2, {{2, 0.9}, {3, 0.7}}},
        {-3.4, 2, {{2, 7}, {3, 9}}},
        {0.160425701, 3, {{131, 117}, {100003, 81000}, {70001, 63000}}},
        {NAN, 2, {{1, 0.97}, {1, 1.01}}},
        {NAN, 0, {{0, 0}}},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        check_row(fit_gustafson, &rows[i]);
}
