/* A job that follows a script on the simulated machine of clocks.h, and notes each run. */
#ifndef JOB_H
#define JOB_H

#include "check.h"
#include "clocks.h"
#include "generator.h"
#include "stopwatch.h"

#include <math.h>

enum {
    MAX_CALLS = 110000
};

/* How the job behaves. Times are in seconds. */
struct script {
    double run;
    double prepare;
    double cold; /* A run that starts within this much running time takes three times as long. */
    int threads;
    bool noisy;      /* Runs vary, and some are interrupted. */
    bool uses_input; /* A run fails without a fresh input. */
};

static struct script script;
static struct generator numbers;
static double took[MAX_CALLS];
static int calls;
static double running_time;
static bool prepared;

static void prepare(void *data)
{
    CHECK(data == &script, "prepare was not given job->data.");
    machine_pass(llround(script.prepare * 1e9), 1);
    prepared = true;
}

static void run(void *data)
{
    CHECK(data == &script, "run was not given job->data.");
    CHECK(calls < MAX_CALLS, "The job has run %d times. Does the warm-up ever end?", calls);
    CHECK(prepared || !script.uses_input,
          "Call %d of run had no fresh input: every run needs a prepare before it.", calls + 1);
    prepared = false;

    double seconds = script.run * (running_time < script.cold ? 3 : 1);
    if (script.noisy)
        seconds *= (1 + generator_below(&numbers, 1000) / 1000.0) * (calls % 5 == 2 ? 9 : 1);
    machine_pass(llround(seconds * 1e9), script.threads);
    running_time += seconds;
    took[calls++] = seconds;
}

static struct summary measure(struct script wanted, double warm_seconds, int runs)
{
    script = wanted;
    numbers.state = check_seed() + (uint64_t)runs;
    calls = 0;
    running_time = 0;
    prepared = false;
    return stopwatch_measure(&(struct job){prepare, run, &script}, warm_seconds, runs);
}

/* What a wrong time itself gives away comes before the test's own remark. */
static const char *likely_cause(double got, double expected, const char *remark)
{
    if (machine.processor_time_read)
        return "You read a clock of processor time, which adds up the threads and leaves out "
               "waiting.";
    if (got <= 0)
        return "Take the start from the end, and use both the seconds and their fraction, as "
               "doubles.";
    if (got > 100 * expected)
        return "Check the units: the result is in seconds, and a second has 1e9 nanoseconds.";
    return remark;
}

static void check_time(const char *what, double got, double expected, const char *remark)
{
    CHECK(fabs(got - expected) <= 10e-6, "Expected a %s of %.6f s, got %.6f s.\n%s", what, expected,
          got, likely_cause(got, expected, remark));
}

static void check_steady(struct summary got, double expected, const char *remark)
{
    check_time("median", got.median, expected, remark);
    check_time("fastest time", got.fastest, expected, remark);
    check_time("slowest time", got.slowest, expected, remark);
}

/* The time that would stand at this index if the last `runs` were put in order. */
static double ranked(int index, int runs)
{
    double found = 0;
    for (int i = calls - runs; i < calls; i++) {
        int shorter = 0;
        for (int j = calls - runs; j < calls; j++)
            shorter += took[j] < took[i];
        if (shorter <= index)
            found = fmax(found, took[i]);
    }
    return found;
}

#endif
