/* Strong and weak scaling of the workload, by your plans, rated and fitted by your functions. */
#include "experiment.h"
#include "fit.h"
#include "generator.h"
#include "laws.h"
#include "stopwatch.h"
#include "table.h"
#include "timing.h"
#include "workload.h"

#include <err.h>
#include <math.h>
#include <omp.h>

enum {
    ROUNDS = 2000, /* Enough that a core cannot overlap one step with the next. */
    MAX_TEAMS = 32,
    SHARES = 3
};

static const double shares[SHARES] = {0, 0.05, 0.3};
static const double seconds_a_table = 5;
static const double shortest_run = 0.004; /* Below this, waking the team is much of a run. */

/* What the two tables differ in. */
struct study {
    const char *name;
    const char *law;
    struct experiment (*plan)(struct problem, int);
    double (*fit)(const struct sample *, int);
    double (*predict)(double, int);
};

struct timed_run {
    struct run run;
    struct scores scores;
};

struct point {
    struct timing baseline;
    struct timing trial;
};

static int teams[MAX_TEAMS];
static int team_count;
static int runs;
static double step_seconds;

static uint64_t step(uint64_t value)
{
    for (int round = 0; round < ROUNDS; round++)
        value = generator_mix(value + 1);
    return value;
}

static void perform(void *argument)
{
    struct timed_run *timed = argument;
    const struct run run = timed->run;
    const struct workload workload = {run.problem.links, run.problem.items, 1, step};
    timed->scores = run.program == SERIAL_PROGRAM ? workload_serial(&workload)
                                                  : workload_parallel(&workload, run.threads);
}

static void prepare_nothing(void *argument)
{
    (void)argument;
}

static void choose_teams(int cores)
{
    for (int threads = 1; threads < cores; threads += cores <= 8 ? 1 : threads)
        teams[team_count++] = threads;
    teams[team_count++] = cores;
    runs = cores <= 8 ? 21 : 7;
}

static struct experiment plan(const struct study *study, long steps, double share, int threads)
{
    const struct experiment planned = study->plan(problem_with_share(steps, share), threads);
    const struct problem problem = planned.trial.problem;
    if (problem.items < 1 || problem.links < 0 || planned.trial.threads != threads)
        errx(1, "the plan for %s scaling is empty or wrong. The benchmark needs task 4.",
             study->name);
    return planned;
}

/* The size of problem with which the whole table takes about seconds_a_table. */
static long choose_steps(const struct study *study)
{
    const long sample_steps = 1000;
    double total = 0;
    for (int share = 0; share < SHARES; share++) {
        for (int team = 0; team < team_count; team++) {
            const struct problem problem =
                plan(study, sample_steps, shares[share], teams[team]).trial.problem;
            total += (double)(problem.links + problem.items) * (1 + 1.0 / teams[team]);
        }
    }
    const double seconds = seconds_a_table / (runs + 1) / (total / (double)sample_steps);
    return 100 * lround(ceil(fmax(seconds, shortest_run) / step_seconds / 100));
}

static struct point time_experiment(struct experiment experiment)
{
    struct timed_run baseline = {.run = experiment.baseline};
    struct timed_run trial = {.run = experiment.trial};
    struct contender both[] = {{.work = perform, .argument = &baseline},
                               {.work = perform, .argument = &trial}};
    timing_compare(both, 2, runs);
    if (baseline.scores.sum != trial.scores.sum || baseline.scores.lowest != trial.scores.lowest)
        errx(1, "the baseline and the trial got different scores. Get `make test` to pass first.");
    return (struct point){both[0].timing, both[1].timing};
}

/* Milliseconds are too coarse here. Speedup and efficiency are ratios, so any unit will do. */
static struct rating rate(double baseline, double trial, int threads)
{
    const long serial = lround(baseline * 1e9);
    return rate_run(&serial, 1, lround(trial * 1e9), threads);
}

/* Adds a row for each team, and returns the fitted share. *last is the largest team's rating. */
static double add_share(const struct table *table, const struct study *study, long steps,
                        double share, struct rating *last)
{
    struct point points[MAX_TEAMS];
    struct sample samples[MAX_TEAMS] = {0};
    const int count = team_count;
    for (int i = 0; i < count; i++) {
        points[i] = time_experiment(plan(study, steps, share, teams[i]));
        samples[i] = (struct sample){
            teams[i], rate(points[i].baseline.median, points[i].trial.median, teams[i]).speedup};
    }
    const double fitted = study->fit(samples, count);

    for (int i = 0; i < count; i++) {
        const struct timing baseline = points[i].baseline;
        const struct timing trial = points[i].trial;
        *last = rate(baseline.median, trial.median, teams[i]);
        table_row(table, (const double[]){
                             teams[i], share, 1e3 * trial.median,
                             fmax(timing_spread(baseline), timing_spread(trial)), last->speedup,
                             rate(baseline.lower_quartile, trial.upper_quartile, teams[i]).speedup,
                             rate(baseline.upper_quartile, trial.lower_quartile, teams[i]).speedup,
                             karp_flatt(last->speedup, teams[i]), fitted});
    }
    return fitted;
}

static void run_study(const struct study *study)
{
    static const char *const headings[] = {"threads", "share", "trial ms",   "spread %", "speedup",
                                           "low",     "high",  "Karp-Flatt", "fitted",   NULL};
    const long steps = choose_steps(study);
    const int most = teams[team_count - 1];
    printf("In %s scaling, from %ld steps on one thread:\n", study->name, steps);

    double fitted[SHARES];
    struct rating last[SHARES] = {0};
    struct table table = table_open(study->name, headings);
    for (int i = 0; i < SHARES; i++)
        fitted[i] = add_share(&table, study, steps, shares[i], &last[i]);
    table_close(&table);

    if (most == 1) {
        printf("One thread cannot show a serial share, so nothing is fitted.\n\n");
        return;
    }
    printf("The parallel part alone is %.2f efficient on %d threads.\n", last[0].efficiency, most);
    for (int i = 1; i < SHARES; i++)
        printf("Share %.2f is fitted as %.3f. The speedup on %d threads is %.2f; %s says %.2f.\n",
               shares[i], fitted[i], most, last[i].speedup, study->law,
               study->predict(shares[i], most));
    putchar('\n');
}

static void compare_stopwatches(int cores)
{
    struct timed_run timed = {
        .run = {PARALLEL_PROGRAM, {0, lround(0.02 / step_seconds) * cores}, cores}};
    const struct summary yours =
        stopwatch_measure(&(struct job){prepare_nothing, perform, &timed}, 0.1, runs);
    const struct timing kits = timing_measure(perform, &timed, runs);
    printf("For one job on %d thread(s), your stopwatch says %.1f ms (%.1f to %.1f).\n"
           "The kit's says %.1f ms, during which the job used %.1f ms of processor time.\n\n",
           cores, 1e3 * yours.median, 1e3 * yours.fastest, 1e3 * yours.slowest, 1e3 * kits.median,
           1e3 * kits.cpu);
}

int main(void)
{
    static const struct study strong = {"strong", "Amdahl", strong_experiment, fit_amdahl,
                                        amdahl_speedup};
    static const struct study weak = {"weak", "Gustafson", weak_experiment, fit_gustafson,
                                      gustafson_speedup};
    if (!(rate(2, 1, 2).speedup > 0))
        errx(1, "rate_run gives no speedup. The benchmark needs task 1.");
    const int cores = omp_get_max_threads();
    choose_teams(cores);

    struct timed_run sample = {.run = {SERIAL_PROGRAM, {0, 500}, 1}};
    step_seconds = timing_measure(perform, &sample, runs).median / (double)sample.run.problem.items;

    compare_stopwatches(cores);
    printf(
        "Each time is the median of %d runs, in which baseline and trial take turns. Low and high\n"
        "are the speedups from their quartiles, and spread is the wider of their two spreads.\n\n",
        runs);
    run_study(&strong);
    run_study(&weak);
    return 0;
}
