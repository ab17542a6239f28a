/* Task 1: tables of values, and the ways in which the functions must agree with each other. */
#include "generator.h"
#include "laws.h"
#include "tolerance.h"

#include <stdio.h>

TASK(1);
CHECKER(plain);

enum {
    MANY_PROGRAMS = 100003
};

struct row {
    double given;
    int threads;
    double expected;
};

static void check_rows(const char *name, double (*function)(double, int), const struct row *rows,
                       size_t count, const char *remark)
{
    for (const struct row *row = rows; row < rows + count; row++) {
        check_trying("calling %s(%g, %d)", name, row->given, row->threads);
        const double got = function(row->given, row->threads);
        CHECK_NEAR("the result", got, row->expected,
                   isnan(row->expected) ? "Every share fits one thread alike: see laws.h."
                                        : remark);
    }
}

static double any_share(struct generator *numbers)
{
    return (1 + generator_below(numbers, 999)) / 1000.0;
}

static const char *speedup_remark(double got, struct rating expected, int serial_count)
{
    if (got == floor(expected.speedup) && got > 0)
        return "Was that an integer division?";
    if (got < 0)
        return "These times need a long: they overflow an int.";
    if (expected.efficiency > 1 && got < expected.speedup)
        return "A speedup can pass the number of threads, as when each part of the data fits a "
               "cache.";
    if (serial_count > 1)
        return "The baseline is the shortest of the serial times, wherever it stands among them.";
    return "Divide the serial time by the parallel time. Read only serial_count times.";
}

static long serial_time(int program, int best)
{
    return program == best ? 900 : 1000 + program * 7 % 1001;
}

static void rate_against_many(int best)
{
    check_trying("rating 400 ms against %d serial times, of which the best is 900 ms, at index %d",
                 MANY_PROGRAMS, best);
    long *serial = poisoned_array(MANY_PROGRAMS, sizeof *serial);
    for (int i = 0; i < MANY_PROGRAMS; i++)
        serial[i] = serial_time(i, best);
    const struct rating got = rate_run(serial, MANY_PROGRAMS, 400, 3);
    CHECK_NEAR("the speedup", got.speedup, 2.25, "There may be any number of serial programs.");
    for (int i = 0; i < MANY_PROGRAMS; i++)
        CHECK(serial[i] == serial_time(i, best), "rate_run changed serial_ms[%d].", i);
    free(serial);
}

TEST(ratings, 7, "speedup, cost and efficiency are measured against the best serial time")
{
    static const struct {
        long serial_ms[3];
        long parallel_ms;
        int count;
        int threads;
        struct rating expected;
    } rows[] = {
        {{8000}, 2000, 1, 4, {4, 8, 1}},
        {{900}, 400, 1, 3, {2.25, 1.2, 0.75}},
        {{1300, 700, 1100}, 250, 3, 5, {2.8, 1.25, 0.56}},
        {{47, 53, 31}, 37, 3, 1, {0.837837838, 0.037, 0.837837838}},
        {{150, 190}, 410, 2, 2, {0.365853659, 0.82, 0.182926829}},
        {{9100, 9700}, 1000, 2, 8, {9.1, 8, 1.1375}},
        {{7000000000, 5000000000}, 2000000000, 2, 4, {2.5, 8000000, 0.625}},
        {{3000000000}, 90000000, 1, 61, {33.3333333, 5490000, 0.546448087}},
        {{9000000000000}, 6000000000, 1, 100000, {1500, 600000000000, 0.015}},
        {{7}, 1, 1, 2000000000, {7, 2000000, 0.0000000035}},
    };
    for (int i = 0; i < COUNT(rows); i++) {
        const long *serial = rows[i].serial_ms;
        const char *const formats[] = {"", "%ld", "%ld and %ld", "%ld, %ld and %ld"};
        char times[80];
        snprintf(times, sizeof times, formats[rows[i].count], serial[0], serial[1], serial[2]);
        check_trying("rating %ld ms on %d thread(s), with serial times of %s ms",
                     rows[i].parallel_ms, rows[i].threads, times);
        const struct rating got =
            rate_run(serial, rows[i].count, rows[i].parallel_ms, rows[i].threads);
        const struct rating expected = rows[i].expected;
        CHECK_NEAR("the speedup", got.speedup, expected.speedup,
                   speedup_remark(got.speedup, expected, rows[i].count));
        CHECK_NEAR("the cost", got.cost, expected.cost,
                   "Its unit is the thread-second, and the times are in milliseconds.");
        CHECK_NEAR("the efficiency", got.efficiency, expected.efficiency,
                   "It is the speedup for each thread, so perfect is 1.");
    }
    rate_against_many(MANY_PROGRAMS - 1);
    rate_against_many(1);
}

TEST(amdahl, 4, "Amdahl's speedup is right, and never passes 20 with a serial share of 0.05")
{
    static const struct row rows[] = {
        {0.2, 4, 2.5},
        {0.5, 2, 1.33333333},
        {0.3, 1, 1},
        {0, 7, 7},
        {1, 13, 1},
        {0.05, 8, 5.92592593},
        {0.05, 64, 15.4216867},
        {0.37, 5, 2.01612903},
        {0.001, 1009, 502.49004},
        {0.05, 1000000, 19.99962},
        {1e-9, 2000000000, 666666667},
    };
    check_rows(
        "amdahl_speedup", amdahl_speedup, rows, COUNT(rows),
        "The serial share takes as long as ever. Only the rest is divided among the threads.");

    double before = 0;
    for (int threads = 1; threads < 100000; threads = 2 * threads + 1) {
        check_trying("calling amdahl_speedup(0.05, %d)", threads);
        const double got = amdahl_speedup(0.05, threads);
        CHECK(got > before && got < 20, "Expected a result between %g and 20, got %g.", before,
              got);
        before = got;
    }
}

TEST(gustafson, 4, "Gustafson's scaled speedup is right")
{
    static const struct row rows[] = {
        {0.2, 4, 3.4},
        {0.5, 2, 1.5},
        {0.3, 1, 1},
        {0, 7, 7},
        {1, 13, 1},
        {0.05, 8, 7.65},
        {0.05, 64, 60.85},
        {0.37, 5, 3.52},
        {0.001, 1009, 1007.992},
        {0.05, 1000000, 950000.05},
        {0.999999999, 2000000000, 3},
    };
    check_rows("gustafson_speedup", gustafson_speedup, rows, COUNT(rows),
               "One thread would do the serial share once, and the rest once for each thread.");
}

TEST(serial_fraction, 5, "the Karp-Flatt fraction undoes Amdahl's law")
{
    static const struct row rows[] = {
        {2.5, 4, 0.2},
        {1.6, 2, 0.25},
        {7, 7, 0},
        {1, 13, 1},
        {5.1, 8, 0.081232493},
        {15, 64, 0.0518518519},
        {0.8, 3, 1.375},
        {4.6, 4, -0.0434782609},
        {1, 1, NAN},
        {0.9, 1, NAN},
        {1.1, 1, NAN},
        {0.01, 2, 199},
        {20, 1000000, 0.04999905},
    };
    check_rows(
        "karp_flatt", karp_flatt, rows, COUNT(rows),
        "Solve Amdahl's law for f, and do not clamp it. An int divided by an int is an int.");

    struct generator numbers = {check_seed()};
    for (int i = 0; i < 200; i++) {
        const double share = any_share(&numbers);
        const int threads = 2 + (int)generator_below(&numbers, 100);
        check_trying("calling karp_flatt on your amdahl_speedup(%g, %d)", share, threads);
        const double got = karp_flatt(amdahl_speedup(share, threads), threads);
        CHECK(fabs(got - share) < 1e-5, "Expected to get %g back, got %g.", share, got);
    }
}

TEST(two_shares, 5, "the two laws agree once f' is turned into f")
{
    static const struct row rows[] = {
        {0.5, 4, 0.2},
        {0.2, 4, 0.0588235294},
        {0.5, 2, 0.333333333},
        {0.3, 1, 0.3},
        {0, 7, 0},
        {1, 13, 1},
        {0.05, 8, 0.00653594771},
        {0.05, 64, 0.000821692687},
        {0.37, 5, 0.105113636},
        {0.001, 1009, 9.92071366e-07},
        {0.999999999, 2000000000, 0.333333333},
    };
    check_rows("unscaled_share", unscaled_share, rows, COUNT(rows),
               "The two laws take their shares of different runs.");

    struct generator numbers = {check_seed()};
    for (int i = 0; i < 200; i++) {
        const double scaled = any_share(&numbers);
        const int threads = 1 + (int)generator_below(&numbers, 100);
        check_trying("giving Amdahl's law your unscaled_share(%g, %d)", scaled, threads);
        const double got = amdahl_speedup(unscaled_share(scaled, threads), threads);
        const double expected = gustafson_speedup(scaled, threads);
        CHECK_NEAR("the speedup", got, expected, "That is what your gustafson_speedup gives.");
    }
}
