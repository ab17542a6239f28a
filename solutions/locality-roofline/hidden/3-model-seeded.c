/* The models, against oracles on seeded inputs. */
#include "generator.h"
#include "model.h"
#include "tests/figures.h"

TASK(3);
CHECKER(plain);

enum {
    ROUNDS = 200,
    MAX_LOOPS = 6
};

static double between(struct generator *numbers, double low, double high)
{
    return low + (high - low) * generator_below(numbers, 1001) / 1000;
}

struct program {
    struct loop loops[MAX_LOOPS];
    int count;
    double operations;
    int loads;
    int stores;
    int fetches;
};

static struct program seeded_program(struct generator *numbers)
{
    struct program program = {.count = 1 + (int)generator_below(numbers, MAX_LOOPS)};
    for (struct loop *loop = program.loops; loop < program.loops + program.count; loop++) {
        loop->operations = (int)generator_below(numbers, 30);
        while (loop->read + loop->written + loop->updated == 0) {
            loop->read = (int)generator_below(numbers, 5);
            loop->written = (int)generator_below(numbers, 3);
            loop->updated = (int)generator_below(numbers, 3);
        }
        program.operations += loop->operations;
        program.loads += loop->read + loop->updated;
        program.stores += loop->written + loop->updated;
        program.fetches += loop->read + loop->written + loop->updated;
    }
    check_trying("modelling %d seeded loops", program.count);
    return program;
}

TEST(per_access, 3, "operations per access are right for any loops")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        const struct program program = seeded_program(&numbers);
        expect("operations_per_access", operations_per_access(program.loops, program.count),
               program.operations / (program.loads + program.stores));
    }
}

TEST(intensity, 5, "arithmetic intensity counts every byte that moves")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        const struct program program = seeded_program(&numbers);
        const int bytes = 2 << generator_below(&numbers, 4);
        expect("arithmetic_intensity", arithmetic_intensity(program.loops, program.count, bytes),
               program.operations / (bytes * (program.fetches + program.stores)));
    }
}

TEST(roofline, 3, "the roofline slopes up to its ridge and is flat beyond")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        const double intensity = between(&numbers, 0, 4);
        const double peak = between(&numbers, 1e9, 100e9);
        const double bandwidth = between(&numbers, 1e9, 50e9);
        check_trying("modelling %g FLOP/byte on a machine of %g FLOP/s and %g bytes/s", intensity,
                     peak, bandwidth);
        expect("attainable_flops", attainable_flops(intensity, peak, bandwidth),
               fmin(peak, intensity * bandwidth));
    }
}

TEST(miss_rates, 2, "the global miss rate follows from the two local ones")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        const double l1 = between(&numbers, 0, 1);
        const double l2 = between(&numbers, 0, 1);
        check_trying("modelling miss rates of %g in L1 and, locally, %g in L2", l1, l2);
        expect("global_miss_rate", global_miss_rate(l1, l2), l1 * l2);
    }
}

struct run {
    struct latencies latencies;
    struct traffic traffic;
    double stall_cycles;
};

/* Some runs have no misses of one kind or of both, and some have more accesses than an int holds.
 */
static struct run seeded_run(struct generator *numbers, int round)
{
    struct run run;
    run.latencies.l1 = between(numbers, 1, 5);
    run.latencies.l2 = between(numbers, 8, 20);
    run.latencies.memory = between(numbers, 80, 300);
    struct traffic *traffic = &run.traffic;
    traffic->accesses = (long)between(numbers, 1, round % 2 ? 1e4 : 1e11);
    traffic->l1_misses = round % 7 ? (long)between(numbers, 0, (double)traffic->accesses) : 0;
    traffic->l2_misses = round % 5 ? (long)between(numbers, 0, (double)traffic->l1_misses) : 0;
    run.stall_cycles = (double)traffic->l1_misses * run.latencies.l2 +
                       (double)traffic->l2_misses * run.latencies.memory;
    check_trying("modelling %ld accesses, %ld L1 misses and %ld L2 misses", traffic->accesses,
                 traffic->l1_misses, traffic->l2_misses);
    return run;
}

TEST(access_time, 4, "the average access time is right for two levels of cache")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        const struct run run = seeded_run(&numbers, round);
        expect("average_access_cycles", average_access_cycles(run.latencies, run.traffic),
               run.latencies.l1 + run.stall_cycles / (double)run.traffic.accesses);
    }
}

TEST(cpu_time, 3, "CPU time adds the stalls to the base CPI")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        const struct run run = seeded_run(&numbers, round);
        const long instructions = (long)(between(&numbers, 1, 5) * (double)run.traffic.accesses);
        const double base_cpi = between(&numbers, 0.3, 2);
        const double hertz = between(&numbers, 1e9, 5e9);
        expect("cpu_seconds",
               cpu_seconds(instructions, base_cpi, hertz, run.latencies, run.traffic),
               ((double)instructions * base_cpi + run.stall_cycles) / hertz);
    }
}
