/* Runs what one student's record needs. */
#include "job.h"

#include "grader/store/runs.h"
#include "lib/interrupts.h"
#include "workspace.h"

#include <string.h>
#include <time.h>

static struct suite_result run_suite(struct workspace *workspace, const json_t *record,
                                     enum suite suite)
{
    return workspace_test(workspace, suite == SUITE_HIDDEN ? json_object_get(record, "run") : NULL);
}

static void stamp(const struct batch *batch, json_t *record)
{
    char now[32];
    struct tm parts;
    strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    json_set_text(record, "graded_at", now);
    json_set_text(record, "isolation", sandbox_isolation_name(batch->sandbox));
}

/* The last line of make's output that is not make's own, which is most often the cause. */
static void add_last_line(struct text *text, const char *log)
{
    AUTO_NAMES lines = {0};
    names_split(&lines, log, "\n");
    size_t count = lines.count;
    while (count > 0 && text_starts_with(lines.items[count - 1], "make"))
        count--;
    if (count > 0)
        text_printf(text, " (%s)", lines.items[count - 1]);
}

enum ending {
    COMPLETED,
    OVER_LIMIT,
    FAULT /* Of this machine's. */
};

static enum ending take_outcome(const struct batch *batch, json_t *record, enum suite suite,
                                const struct suite_result *result)
{
    AUTO_TEXT problem = {0};
    if (result->stopped) {
        text_printf(&problem, STOPPED ": its build and tests used over %d MiB of disk",
                    MAX_DISK_MIB);
    } else if (!result->outcome) {
        text_add(&problem, NO_RESULT ": make test ended early");
        add_last_line(&problem, text_string(&result->log));
        text_add(&problem, "; its log is in the report");
    } else {
        run_add_not_run(&problem, result->outcome);
    }
    const enum ending ending = result->stopped      ? OVER_LIMIT
                               : problem.length > 0 ? FAULT
                                                    : COMPLETED;
    json_set_text(record, "problem", text_string(&problem));
    json_set_text(record, "log", result->outcome ? "" : text_string(&result->log));

    /* A hidden run is judged against the shipped one before it, and goes when that does. */
    for (enum suite stale = suite; stale <= SUITE_HIDDEN; stale++) {
        json_object_del(record, suite_member(stale));
        json_object_del(json_object_get(record, "ran_for"), suite_member(stale));
    }
    if (result->outcome) {
        json_set_text(result->outcome, "digest", batch->plan->digests[suite]);
        json_object_set(record, suite_member(suite), result->outcome);
    }
    if (ending != FAULT)
        plan_mark_done(batch->plan, record, suite);
    stamp(batch, record);
    return ending;
}

static bool is_only_a_fault(const json_t *record)
{
    const char *problem = json_get_text(record, "problem");
    return *problem && !text_starts_with(problem, STOPPED);
}

void job_test(const struct batch *batch, const char *student)
{
    json_auto_t *before = store_read(batch->store, batch->plan->lab, student);
    json_auto_t *record = json_deep_copy(before);
    struct workspace workspace = workspace_for_record(batch, record);
    enum ending ending = COMPLETED;
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN && ending == COMPLETED; suite++) {
        if (!plan_wants(batch->plan, record, suite))
            continue;
        struct suite_result result = run_suite(&workspace, record, suite);
        ending = take_outcome(batch, record, suite, &result);
        suite_result_free(&result);
    }
    workspace_remove(&workspace);
    const bool keeps_old =
        ending == FAULT && json_object_get(before, "run") && !json_object_get(before, "problem");
    if (!interrupted() && !keeps_old && !json_equal(record, before)) {
        if (!is_only_a_fault(before))
            store_keep_earlier(batch->store, before);
        store_save(batch->store, record);
    }
}

/* A timeout stands only once it has come again, so a fault of the machine leaves it to be retried.
 */
static void merge_retry(json_t *run, const struct suite_result *again)
{
    bool settled = again->outcome || again->stopped;
    EACH_TEST (test, run) {
        json_t *fresh = run_find_test(again->outcome, json_get_text(test, "name"));
        if (!fresh || !json_is_true(json_object_get(test, "timed_out")))
            continue;
        if (json_text_is(fresh, "outcome", "not run"))
            settled &= json_get_number(test, "points") == 0;
        else
            json_array_set(json_object_get(run, "tests"), test_index, fresh);
    }
    if (json_object_get(again->outcome, "forgery"))
        json_set_text(run, "forgery", json_get_text(again->outcome, "forgery"));
    json_object_set_new(run, "score", json_integer(run_score(run)));
    if (settled)
        json_object_set_new(run, "retried", json_true());
}

void job_retry(const struct batch *batch, const char *student)
{
    json_auto_t *record = store_read(batch->store, batch->plan->lab, student);
    struct workspace workspace = workspace_for_record(batch, record);
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN; suite++) {
        if (!plan_wants_retry(batch->plan, record, suite))
            continue;
        struct suite_result result = run_suite(&workspace, record, suite);
        if (!interrupted()) {
            merge_retry(json_object_get(record, suite_member(suite)), &result);
            store_save(batch->store, record);
        }
        suite_result_free(&result);
    }
    workspace_remove(&workspace);
}

bool job_time(const struct batch *batch, const char *student, json_t *reference, long seconds,
              bool may_fail)
{
    json_auto_t *record = store_read(batch->store, batch->plan->lab, student);
    struct workspace workspace = workspace_for_record(batch, record);
    struct suite_result result = workspace_benchmark(&workspace, seconds);
    workspace_remove(&workspace);
    const bool is_saved = !interrupted() && (result.outcome || may_fail);
    if (is_saved) {
        if (json_object_get(record, "timed_run"))
            store_keep_earlier(batch->store, record);
        json_t *run = json_pack("{s:O, s:O*}", "reference", reference, "student", result.outcome);
        json_set_text(run, "log", result.outcome ? "" : text_string(&result.log));
        json_object_set_new(record, "timed_run", run);
        plan_mark_done(batch->plan, record, SUITE_TIMED);
        store_save(batch->store, record);
    }
    suite_result_free(&result);
    return is_saved;
}

void job_give_up(const struct batch *batch, const char *student, const char *why)
{
    json_auto_t *record = store_read(batch->store, batch->plan->lab, student);
    if (!json_object_get(record, "graded_at")) {
        AUTO_FREE char *line = text_format("%.*s", (int)strcspn(why, "\n"), why);
        json_set_text(record, "problem", line);
        store_save(batch->store, record);
    }
}
