/* The models, against tables of values. */
#include "check.h"
#include "figures.h"
#include "labkit_helpers.h"
#include "model.h"

#include <stddef.h>

TASK(3);
CHECKER(plain);

static const struct {
    const char *what;
    int count;
    struct loop loops[3];
    double per_access;
    double intensity_of_doubles;
} programs[] = {
    {"sum += x[i]", 1, {{1, 1, 0, 0}}, 1, 0.125},
    {"the three loops of task 2", 3, {{1, 2, 1, 0}, {1, 2, 1, 0}, {1, 2, 1, 0}}, 1.0 / 3, 0.03125},
    {"the fused loop of task 2", 1, {{3, 4, 1, 0}}, 0.6, 0.0625},
    {"y[i] += 2 * x[i]", 1, {{2, 1, 0, 1}}, 2.0 / 3, 1.0 / 12},
    {"y[i] = x[i]", 1, {{0, 1, 1, 0}}, 0, 0},
    {"a loop of 1 operation that reads 3 arrays, then one of 20 that updates 1",
     2,
     {{1, 3, 0, 0}, {20, 0, 0, 1}},
     4.2,
     0.525},
    {"a loop of 7 operations that reads 1 array, writes 2 and updates 3",
     1,
     {{7, 1, 2, 3}},
     7.0 / 9,
     7.0 / 88},
};

enum {
    MAX_LOOPS = 10000
};

/* The longest program that model.h allows. The caller frees it. */
static struct loop *longest_program(void)
{
    check_trying("modelling 9,999 loops in which every number is 1,000, then one of 1,000 "
                 "operations that reads 8 arrays");
    struct loop *loops = poisoned_array(MAX_LOOPS, sizeof *loops);
    for (int i = 0; i < MAX_LOOPS - 1; i++)
        loops[i] = (struct loop){1000, 1000, 1000, 1000};
    loops[MAX_LOOPS - 1] = (struct loop){.operations = 1000, .read = 8};
    return loops;
}

TEST(per_access, 3, "operations per access rise from 1/3 to 3/5 when the loops are fused")
{
    for (int i = 0; i < COUNT(programs); i++) {
        check_trying("modelling %s", programs[i].what);
        expect("operations_per_access", operations_per_access(programs[i].loops, programs[i].count),
               programs[i].per_access);
    }
    struct loop *loops = longest_program();
    expect("operations_per_access", operations_per_access(loops, MAX_LOOPS), 0.250024952);
    free(loops);
}

TEST(intensity, 5, "arithmetic intensity counts every byte that moves")
{
    for (int i = 0; i < COUNT(programs); i++) {
        static const int sizes[] = {8, 4, 1, 2, 12, 16};
        for (int j = 0; j < COUNT(sizes); j++) {
            check_trying("modelling %s, with elements of %d bytes", programs[i].what, sizes[j]);
            expect("arithmetic_intensity",
                   arithmetic_intensity(programs[i].loops, programs[i].count, sizes[j]),
                   programs[i].intensity_of_doubles * 8 / sizes[j]);
        }
    }
    struct loop *loops = longest_program();
    expect("arithmetic_intensity", arithmetic_intensity(loops, MAX_LOOPS, 8), 0.0250024962);
    free(loops);
}

TEST(roofline, 3, "the roofline slopes up to its ridge and is flat beyond")
{
    static const struct {
        double intensity, peak, bandwidth, expected;
    } cases[] = {
        {0.0625, 40e9, 16e9, 1e9}, {2, 40e9, 16e9, 32e9},     {2.5, 40e9, 16e9, 40e9},
        {100, 40e9, 16e9, 40e9},   {0, 40e9, 16e9, 0},        {0.3, 7e9, 23e9, 6.9e9},
        {0.4, 7e9, 23e9, 7e9},     {300, 2e19, 5e16, 1.5e19}, {0.25, 3, 7, 1.75},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        check_trying("modelling %g FLOP/byte on a machine of %g FLOP/s and %g bytes/s",
                     cases[i].intensity, cases[i].peak, cases[i].bandwidth);
        expect("attainable_flops",
               attainable_flops(cases[i].intensity, cases[i].peak, cases[i].bandwidth),
               cases[i].expected);
    }
}

TEST(miss_rates, 2, "the global miss rate follows from the two local ones")
{
    static const struct {
        double l1, l2, expected;
    } cases[] = {{0.04, 0.5, 0.02},  {0.125, 1, 0.125}, {1, 0.3, 0.3},
                 {0.07, 0.2, 0.014}, {0, 0.9, 0},       {0.6, 0, 0}};
    for (int i = 0; i < COUNT(cases); i++) {
        check_trying("modelling miss rates of %g in L1 and, locally, %g in L2", cases[i].l1,
                     cases[i].l2);
        expect("global_miss_rate", global_miss_rate(cases[i].l1, cases[i].l2), cases[i].expected);
    }
}

static const struct run {
    struct latencies latencies;
    struct traffic traffic;
    double access_cycles;
    long instructions;
    double base_cpi;
    double hertz;
    double seconds;
} runs[] = {
    {{1, 10, 200}, {1000, 40, 20}, 5.4, 2000, 1, 1e9, 6.4e-6},
    {{4, 12, 150}, {800, 100, 0}, 5.5, 3000, 0.5, 3e9, 9e-7},
    {{4, 12, 150}, {7, 7, 7}, 166, 10, 1.6, 2e9, 5.75e-7},
    {{3, 14, 90}, {500, 0, 0}, 3, 1500, 0.8, 2.4e9, 5e-7},
    {{2, 16, 240}, {8000000000, 1000000000, 250000000}, 11.5, 20000000000, 0.7, 2.5e9, 36},
    {{1.5, 11.5, 180.25},
     {9000000000000, 600000000000, 50000000000},
     3.26805556,
     20000000000000,
     0.25,
     3.7e9,
     5652.02703},
};

TEST(access_time, 4, "the average access time is right for two levels of cache")
{
    for (const struct run *run = runs; run < runs + COUNT(runs); run++) {
        check_trying("modelling %ld accesses, %ld L1 misses and %ld L2 misses, with latencies of "
                     "%g, %g and %g cycles",
                     run->traffic.accesses, run->traffic.l1_misses, run->traffic.l2_misses,
                     run->latencies.l1, run->latencies.l2, run->latencies.memory);
        expect("average_access_cycles", average_access_cycles(run->latencies, run->traffic),
               run->access_cycles);
    }
}

TEST(cpu_time, 3, "CPU time adds the stalls to the base CPI")
{
    for (const struct run *run = runs; run < runs + COUNT(runs); run++) {
        check_trying("modelling %ld instructions at a base CPI of %g and %g Hz, with %ld accesses, "
                     "%ld L1 misses, %ld L2 misses and latencies of %g, %g and %g cycles",
                     run->instructions, run->base_cpi, run->hertz, run->traffic.accesses,
                     run->traffic.l1_misses, run->traffic.l2_misses, run->latencies.l1,
                     run->latencies.l2, run->latencies.memory);
        expect(
            "cpu_seconds",
            cpu_seconds(run->instructions, run->base_cpi, run->hertz, run->latencies, run->traffic),
            run->seconds);
    }
}
