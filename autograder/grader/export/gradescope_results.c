/* Gradescope's results.json. The student reads all of it, so it tells nothing of a hidden test but
 * its name and points. What is for staff goes to standard error. */
#include "gradescope_results.h"

#include "grader/store/runs.h"
#include "grader/store/store.h"

#include <err.h>

#define NOT_GRADED                                                                                 \
    "Not graded: the autograder could not run all the tests. This is not a zero. Please tell the " \
    "course staff."

enum {
    MAX_LINES = 200,
    DIGITS_SHOWN = 12
};

/* Never the clock: a regrade must not make a hand-in late. */
static time_t read_handed_in(const char *path)
{
    json_error_t error;
    json_auto_t *metadata = json_load_file(path, JSON_ALLOW_NUL, &error);
    if (!metadata)
        errx(2, "%s:%d: %s", path, error.line > 0 ? error.line : 1, error.text);
    struct date date;
    time_t instant = 0;
    if (date_read(json_get_text(metadata, "created_at"), &date) || !date.has_offset)
        errx(2, "%s: created_at should be a time with its offset, as Gradescope writes it", path);
    date_resolve(&date, &instant);
    return instant;
}

/* Staff mark the written answers on Gradescope, which adds their marks to this score. */
static struct grade grade_now(const json_t *record, const struct policy *policy,
                              const char *metadata)
{
    const struct decision *decided[DECISION_KINDS] = {0};
    struct policy unmarked = *policy;
    unmarked.written = 0;
    const struct decision handed_in = {.kind = DECISION_HANDED_IN,
                                       .has_instant = true,
                                       .instant = policy->has_due ? read_handed_in(metadata) : 0};
    decided[DECISION_HANDED_IN] = policy->has_due ? &handed_in : NULL;
    return grade_of(record, &unmarked, decided, 0);
}

static void add_part(struct text *text, const char *title, const char *words)
{
    if (!*words)
        return;
    text_printf(text, "%s%s", text->length > 0 ? "\n" : "", title);
    text_add_lines(text, "", words, MAX_LINES);
}

static json_t *explain(const json_t *test, bool is_lost)
{
    AUTO_TEXT text = {0};
    add_part(&text, "", json_get_text(test, "description"));
    add_part(&text, "", is_lost ? "It passes, but its task fails on unseen inputs." : "");
    if (!json_text_is(test, "outcome", "passed")) {
        add_part(&text, "Trying: ", json_get_text(test, "trying"));
        add_part(&text, "", json_get_text(test, "cause"));
        add_part(&text, "It printed:\n", json_get_text(test, "output"));
        text_add(&text, "\nReplay: make test ");
        run_add_replay(&text, test);
    }
    return json_printable(text_string(&text));
}

static void add_tests(json_t *shown, const json_t *run, const struct grade *grade, long weight,
                      bool hidden)
{
    EACH_TEST (test, run) {
        if (json_object_get(test, "extra") || json_object_get(test, "not_started"))
            continue;
        const bool is_lost = !hidden && grade_loses(grade, test);
        const bool passed = json_text_is(test, "outcome", "passed") && !is_lost;
        const double worth =
            (double)(json_get_number(test, "points") * weight) / HUNDREDTHS / (double)grade->max;
        json_t *line = json_pack(
            "{s:o, s:s, s:f, s:f}", "name",
            json_sprintf("%s%s", json_get_text(test, "name"), hidden ? " (hidden)" : ""), "status",
            passed ? "passed" : "failed", "score", passed ? worth : 0.0, "max_score", worth);
        if (!hidden)
            json_object_set_new(line, "output", explain(test, is_lost));
        json_array_append_new(shown, line);
    }
}

static void add_score(json_t *results, const json_t *record, const struct grade *grade,
                      const struct policy *policy)
{
    json_t *tests = json_array();
    add_tests(tests, json_object_get(record, "run"), grade, policy->tests, false);
    if (policy->hidden > 0)
        add_tests(tests, json_object_get(record, "hidden_run"), grade, policy->hidden, true);
    json_object_set_new(results, "tests", tests);

    /* Out of what the tests can earn, so that a near miss is never shown as all of that. */
    const long max = policy->tests + policy->hidden;
    const struct share share = {grade->share.top * WHOLE, grade->share.bottom * max};
    const long score = max > 0 ? number_round(share, max) : 0;
    json_object_set_new(results, "score", json_real((double)score / HUNDREDTHS));
}

static void add_summary(struct text *summary, const json_t *record, const struct grade *grade)
{
    if (grade->graded)
        names_join(summary, &grade->explanation, "\n");
    else
        text_printf(summary,
                    "Nothing could be graded (%s).\nHand in again, with the archive that `make "
                    "submit` makes.",
                    grade->status);
    text_add(summary, "\n");
    AUTO_NAMES notes = json_get_names(record, "notes");
    for (size_t i = 0; i < notes.count; i++)
        text_printf(summary, "Note: %s\n", notes.items[i]);
    add_part(summary, "The compiler warns:\n",
             json_get_text(json_object_get(record, "run"), "warnings"));
}

static void write_json(const json_t *results, const char *to)
{
    FILE *file = files_start(to);
    json_dumpf(results, file, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS_SHOWN));
    fputc('\n', file);
    files_finish(file, to);
}

bool gradescope_results_write(const char *out, const struct lab_grades *lab, const char *metadata,
                              const char *to)
{
    if (lab->count != 1)
        errx(2, "%s holds %zu students for %s, but Gradescope's results are for one", out,
             lab->count, lab->lab);
    json_auto_t *record = store_read(out, lab->lab, lab->entries[0].student);
    struct grade grade = grade_now(record, lab->policy, metadata);
    const bool scored = !grade.our_fault;

    /* Gradescope would otherwise read <stdio.h> as a tag. */
    json_auto_t *results =
        json_pack("{s:s, s:s, s:s, s:s}", "output_format", "text", "test_output_format", "text",
                  "test_name_format", "text", "stdout_visibility", "hidden");
    AUTO_TEXT summary = {0};
    if (scored)
        add_summary(&summary, record, &grade);
    else
        warnx("not graded: %s\n%s", grade.status, json_get_text(record, "log"));
    json_set_text(results, "output", scored ? text_string(&summary) : NOT_GRADED);
    if (grade.graded)
        add_score(results, record, &grade, lab->policy);
    else if (scored) /* Without a score, Gradescope might not show the student what to fix. */
        json_object_set_new(results, "score", json_integer(0));
    write_json(results, to);

    grade_free(&grade);
    return scored;
}
