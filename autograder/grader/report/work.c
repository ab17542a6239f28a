/* One student's work on one lab. */
#include "work.h"

struct work work_open(const struct class_grades *grades, const struct lab_grades *lab,
                      const struct student_grade *entry)
{
    return (struct work){grades, lab, entry, store_read(grades->out, lab->lab, entry->student)};
}

void work_close(struct work *work)
{
    json_decref(work->record);
}

const json_t *work_run(const struct work *work, enum suite suite)
{
    if (work->entry->is_outdated ||
        (suite == SUITE_HIDDEN && !grade_uses_hidden_run(work->record, work->lab->policy)))
        return NULL;
    return json_object_get(work->record, suite_member(suite));
}

bool work_counts(const struct work *work, enum suite suite, const json_t *test)
{
    return suite == SUITE_SHIPPED ||
           grade_counts_hidden_test(work->record, work->lab->policy, test);
}

const char *work_folder(const struct work *work)
{
    const char *folder = json_get_text(work->record, "folder");
    return text_starts_with(folder, "handins/") ? folder : NULL;
}

const char *work_benchmark_log(const struct work *work)
{
    return json_get_text(json_object_get(work->record, suite_member(SUITE_TIMED)), "log");
}

long work_earned(const json_t *test)
{
    return json_text_is(test, "outcome", "passed") ? json_get_number(test, "points") : 0;
}

bool work_not_started(const json_t *test)
{
    return json_is_true(json_object_get(test, "not_started"));
}

bool work_is_first_of_task(const json_t *run, const json_t *test)
{
    EACH_TEST (other, run)
        if (json_get_number(other, "task") == json_get_number(test, "task"))
            return other == test;
    return false;
}

void work_add_cause(struct text *text, const json_t *test)
{
    if (*json_get_text(test, "same_cause_as")) {
        text_printf(text, "Same cause as %s.\n", json_get_text(test, "same_cause_as"));
        return;
    }
    if (*json_get_text(test, "trying"))
        text_printf(text, "While %s:\n", json_get_text(test, "trying"));
    const char *cause = json_get_text(test, "cause");
    text_printf(text, "%s%s", cause, !*cause || text_ends_with(cause, "\n") ? "" : "\n");
}

static void add_decision(struct text *text, const struct decision *decision)
{
    text_printf(text, "line %d: %s", decision->line, decisions_kind_name(decision->kind));
    if (decision->kind != DECISION_EXCUSED)
        text_add(text, ", ");
    if (decision->has_instant)
        time_zone_add_instant(text, decision->instant);
    else if (decision->kind == DECISION_MARK || decision->kind == DECISION_OVERRIDE)
        number_add(text, decision->amount);
    else if (decision->kind == DECISION_ADJUST)
        text_printf(text, "%+g", (double)decision->amount / HUNDREDTHS);
    else if (decision->kind == DECISION_CONFIRMED)
        text_printf(text, "version %ld", decision->amount);
    else if (decision->kind != DECISION_EXCUSED)
        text_printf(text, "%ld day%s", decision->amount, decision->amount == 1 ? "" : "s");
    if (*decision->reason)
        text_printf(text, ": %s", decision->reason);
}

struct names work_decisions(const struct work *work)
{
    struct names lines = {0};
    for (enum decision_kind kind = 0; kind < DECISION_KINDS; kind++) {
        if (!work->entry->decided[kind] || work->entry->decided[kind]->line == 0)
            continue;
        AUTO_TEXT line = {0};
        add_decision(&line, work->entry->decided[kind]);
        names_add(&lines, "%s", line.bytes);
    }
    return lines;
}
