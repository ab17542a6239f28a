/* Grades one lab for a list of students: the stage, the controls, the tests side by side, and then
 * one student at a time for faults of the machine, for timeouts and for timed points. */
#include "local.h"

#include "controls.h"
#include "job.h"
#include "lib/interrupts.h"
#include "stage.h"
#include "timing.h"
#include "workers.h"
#include "workspace.h"

#include <err.h>
#include <string.h>

enum {
    STUDENTS_FOR_A_REFERENCE = 8, /* A machine's speed drifts, so the reference is timed anew. */
    REFERENCE_SECONDS = 3600,
    MIN_BENCH_SECONDS = 60,
    MAX_SLOWDOWN = 20
};

static bool wants_retry(const struct plan *plan, const json_t *record)
{
    return plan_wants_retry(plan, record, SUITE_SHIPPED) ||
           plan_wants_retry(plan, record, SUITE_HIDDEN);
}

static bool wants_timing(const struct plan *plan, const json_t *record)
{
    return plan_wants(plan, record, SUITE_TIMED);
}

static bool run_pass(const struct batch *batch, bool (*want)(const struct plan *, const json_t *),
                     void (*work)(const struct batch *, const char *), long at_once,
                     const char *what)
{
    AUTO_NAMES students = plan_select(batch->plan, batch->store, batch->students, want);
    AUTO_FREE char *label = text_format("%s%s", batch->plan->lab, what);
    return workers_run(batch, &students, at_once, label, work);
}

static bool run_tests(const struct batch *batch)
{
    return run_pass(batch, plan_wants_tests, job_test, batch->jobs, "") &&
           run_pass(batch, plan_wants_tests, job_test, 1, ", those not run again, alone") &&
           run_pass(batch, wants_retry, job_retry, 1, ", timeouts again, alone");
}

/* Also gives the seconds that a student's benchmark may take. */
static struct suite_result time_reference(const struct batch *batch, long *allowed)
{
    const struct plan *plan = batch->plan;
    struct workspace workspace = workspace_for_control(batch, "solutions");
    const double start = timing_now();
    const struct suite_result reference = workspace_benchmark(&workspace, REFERENCE_SECONDS);
    *allowed = MIN_BENCH_SECONDS + (long)(MAX_SLOWDOWN * (timing_now() - start));
    workspace_remove(&workspace);
    const char *log = text_string(&reference.log);
    if (!reference.outcome && !interrupted())
        warnx("the benchmark of %s fails on the reference, so nobody more was timed:\n%s",
              plan->lab, log);
    else if (text_starts_with(log, "Warning"))
        warnx("timed points need a quiet machine. %.*s", (int)strcspn(log, "\n"), log);
    return reference;
}

static void run_benchmarks(const struct batch *batch)
{
    const struct plan *plan = batch->plan;
    AUTO_NAMES students = plan_select(plan, batch->store, batch->students, wants_timing);
    struct suite_result reference = {0};
    long allowed = 0;
    for (size_t i = 0; i < students.count && !interrupted(); i++) {
        if (i % STUDENTS_FOR_A_REFERENCE == 0) {
            fprintf(stderr, "%s, timed: %zu of %zu done\n", plan->lab, i, students.count);
            suite_result_free(&reference);
            reference = time_reference(batch, &allowed);
        }
        if (!reference.outcome)
            break;
        if (job_time(batch, students.items[i], reference.outcome, allowed, false))
            continue;
        /* A failure is the student's only if it comes again, just after the reference has worked.
         */
        suite_result_free(&reference);
        reference = time_reference(batch, &allowed);
        if (!reference.outcome)
            break;
        job_time(batch, students.items[i], reference.outcome, allowed, true);
    }
    suite_result_free(&reference);
}

static enum batch_end run_staged(struct batch *batch)
{
    const struct plan *plan = batch->plan;
    AUTO_TEXT why = {0};
    if (!controls_hold(batch, &why) && !interrupted()) {
        warnx("a control failed, so nobody was graded on %s. Earlier results are kept.\n%s",
              plan->lab, why.bytes);
        for (size_t i = 0; i < batch->students->count; i++)
            job_give_up(batch, batch->students->items[i], why.bytes);
        return BATCH_INCOMPLETE;
    }
    if (interrupted() || !run_tests(batch))
        return BATCH_STOPPED;
    run_benchmarks(batch);
    if (interrupted())
        return BATCH_STOPPED;

    AUTO_NAMES left = plan_select(plan, batch->store, batch->students, plan_wants_anything);
    if (left.count > 0)
        warnx("%s: %zu hand-in%s could not be run in full, starting with %s's; any earlier result "
              "stands, and the same command tries again",
              plan->lab, left.count, left.count == 1 ? "" : "s", left.items[0]);
    return left.count > 0 ? BATCH_INCOMPLETE : BATCH_DONE;
}

enum batch_end local_run(struct batch batch)
{
    struct sandbox sandbox = sandbox_open(batch.plan->kit, batch.submissions, batch.out);
    batch.sandbox = &sandbox;
    if (!interrupted()) {
        sandbox_require_isolation(&sandbox, batch.allow_weak_isolation);
        fprintf(stderr,
                "%s: building the tests, and trying them on the reference and the skeleton\n",
                batch.plan->lab);
    }
    const enum batch_end end =
        !interrupted() && stage_build(&sandbox, batch.plan) ? run_staged(&batch) : BATCH_STOPPED;
    names_free(&batch.unseeded);
    sandbox_close(&sandbox);
    return end;
}
