/* Runs what one student's record needs. */
#include "job.h"

#include "grader/base/interrupts.h"
#include "grader/marks/store.h"
#include "trial.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static char *sources_of(const struct batch *batch, const json_t *record)
{
    char *sources = text_format("%s/%s", batch->out, member_text(record, "folder"));
    if (!files_is_folder(sources))
        errx(2, "%s is gone; grade again", sources);
    return sources;
}

static struct trial try_suite(const struct batch *batch, const json_t *record, enum suite suite)
{
    char *sources = sources_of(batch, record);
    const struct trial trial = trial_run(batch->sandbox, batch->plan, suite, sources);
    free(sources);
    return trial;
}

static void stamp(const struct batch *batch, json_t *record)
{
    char now[32];
    struct tm parts;
    strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    member_set(record, "graded_at", now);
    member_set(record, "isolation", sandbox_isolation_name(batch->sandbox));
}

/* Returns whether the next suite may follow. */
static bool take_outcome(const struct batch *batch, json_t *record, enum suite suite,
                         const struct trial *trial)
{
    struct text problem = {0};
    if (trial->stopped)
        text_printf(&problem, STOPPED ": its build and tests used over %d MiB of disk",
                    MOST_DISK_MIB);
    else if (!trial->outcome)
        text_add(&problem, NO_RESULT ": make test ended early; its log is in the report");
    const bool sound = problem.length == 0 && !trial_add_not_run(&problem, trial->outcome);
    const bool keeps_old = !sound && !trial->stopped &&
                           json_object_get(record, plan_member(suite)) &&
                           !json_object_get(record, "problem");
    if (!keeps_old) {
        member_set(record, "problem", text_string(&problem));
        member_set(record, "log", sound || trial->outcome ? "" : text_string(&trial->log));
        if (trial->outcome)
            json_object_set(record, plan_member(suite), trial->outcome);
        else
            json_object_del(record, plan_member(suite));
        if (sound || trial->stopped)
            plan_mark_done(batch->plan, record, suite);
        else
            plan_mark_undone(record, suite);
        stamp(batch, record);
    }
    text_free(&problem);
    return sound;
}

void job_test(const struct batch *batch, const char *student)
{
    json_t *record = store_read(batch->store, batch->plan->lab, student);
    json_t *before = json_deep_copy(record);
    bool going = true;
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN && going; suite++) {
        if (!plan_wants(batch->plan, record, suite))
            continue;
        struct trial trial = try_suite(batch, record, suite);
        going = !interrupted() && take_outcome(batch, record, suite, &trial);
        trial_free(&trial);
    }
    if (!interrupted() && !json_equal(record, before)) {
        store_keep_earlier(batch->store, before);
        store_save(batch->store, record);
    }
    json_decref(before);
    json_decref(record);
}

static void merge_retry(json_t *run, const json_t *again)
{
    json_t *tests = json_object_get(run, "tests");
    long score = 0;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        json_t *fresh = json_array_get(json_object_get(again, "tests"), i);
        if (json_is_true(json_object_get(test, "timed_out")) &&
            member_is(fresh, "name", member_text(test, "name")) &&
            !member_is(fresh, "outcome", "not run"))
            json_array_set(tests, i, fresh);
        test = json_array_get(tests, i);
        score += member_is(test, "outcome", "passed") ? member_number(test, "points") : 0;
    }
    json_object_set_new(run, "score", json_integer(score));
    json_object_set_new(run, "retried", json_true());
}

void job_retry(const struct batch *batch, const char *student)
{
    json_t *record = store_read(batch->store, batch->plan->lab, student);
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN; suite++) {
        if (!plan_wants_retry(batch->plan, record, suite))
            continue;
        struct trial trial = try_suite(batch, record, suite);
        if (!interrupted()) {
            merge_retry(json_object_get(record, plan_member(suite)), trial.outcome);
            store_save(batch->store, record);
        }
        trial_free(&trial);
    }
    json_decref(record);
}

/* The reference's benchmark has just worked, so one that fails now is the student's doing. */
void job_time(const struct batch *batch, const char *student, json_t *reference, long seconds)
{
    json_t *record = store_read(batch->store, batch->plan->lab, student);
    char *sources = sources_of(batch, record);
    struct trial trial = trial_time(batch->sandbox, batch->plan, sources, seconds);
    free(sources);
    if (!interrupted()) {
        if (json_object_get(record, "timed_run"))
            store_keep_earlier(batch->store, record);
        json_t *run = json_pack("{s:O, s:O*}", "reference", reference, "student", trial.outcome);
        member_set(run, "log", trial.outcome ? "" : text_string(&trial.log));
        json_object_set_new(record, "timed_run", run);
        plan_mark_done(batch->plan, record, SUITE_TIMED);
        store_save(batch->store, record);
    }
    trial_free(&trial);
    json_decref(record);
}

void job_give_up(const struct batch *batch, const char *student, const char *why)
{
    json_t *record = store_read(batch->store, batch->plan->lab, student);
    if (!json_object_get(record, "graded_at")) {
        char *line = text_format("%.*s", (int)strcspn(why, "\n"), why);
        member_set(record, "problem", line);
        store_save(batch->store, record);
        free(line);
    }
    json_decref(record);
}
