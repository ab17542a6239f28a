/* Grades. Every step is exact, and the score is rounded once. */
#include "grade.h"

#include "grader/store/runs.h"
#include "grader/store/store.h"
#include "grader/store/versions.h"
#include "lib/limits.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FASTEST_RATIO = 1000
};

struct marker {
    const json_t *record;
    const struct policy *policy;
    const struct decision *const *decided;
    struct grade grade;
    struct text why_not;
    struct names outdated; /* What the score needs, but was given for an earlier version. */
};

static double plain(long hundredths)
{
    return (double)hundredths / HUNDREDTHS;
}

static void withhold(struct marker *marker, bool our_fault, const char *why)
{
    if (marker->why_not.length > 0)
        return;
    marker->grade.our_fault = our_fault;
    for (const char *at = why; *at && strcmp(at, "\n") != 0; at++)
        text_add_bytes(&marker->why_not, *at == '\n' ? " " : at, 1);
}

static long confirmed_version(const struct marker *marker)
{
    const struct decision *confirmed = marker->decided[DECISION_CONFIRMED];
    return confirmed ? confirmed->amount : 0;
}

static bool is_outdated(const struct marker *marker, enum decision_kind kind)
{
    return versions_decision_outdated(marker->record, marker->decided[kind]) >
           confirmed_version(marker);
}

static long points_of(struct marker *marker, const json_t *run, const char *if_absent)
{
    struct text not_run = {0};
    const bool whole = run && !run_add_not_run(&not_run, run);
    if (!whole)
        withhold(marker, true, run ? not_run.bytes : if_absent);
    text_free(&not_run);
    return whole ? run_score(run) : UNKNOWN;
}

static long hidden_points(struct marker *marker)
{
    return points_of(marker, json_object_get(marker->record, "hidden_run"),
                     NO_RESULT ": the hidden tests have not been run; grade again");
}

/* Whether a test has that outcome, points, and a task that can be lost. */
static bool is_scored(const json_t *test, const char *outcome)
{
    const long task = member_number(test, "task");
    return task >= 0 && task <= LAST_TASK && member_is(test, "outcome", outcome) &&
           member_number(test, "points") > 0;
}

bool grade_loses(const struct grade *grade, const json_t *test)
{
    return is_scored(test, "passed") && grade->lost[member_number(test, "task")];
}

/* A run without a digest was stored when no task could be lost, and keeps its points. */
bool grade_uses_hidden_run(const json_t *record, const struct policy *policy)
{
    return policy->hidden > 0 ||
           (policy->must_hold_unseen && json_object_get(json_object_get(record, "run"), "digest"));
}

bool grade_counts_hidden_test(const json_t *record, const struct policy *policy, const json_t *test)
{
    if (policy->hidden > 0)
        return !json_object_get(test, "extra");
    const json_t *shipped =
        run_find_test(json_object_get(record, "run"), member_text(test, "name"));
    return !json_object_get(test, "repeated") && !member_is(shipped, "outcome", "failed");
}

/* A task keeps its points only if it holds on unseen inputs. */
static void drop_lost_tasks(struct marker *marker)
{
    struct grade *grade = &marker->grade;
    if (grade->tests == UNKNOWN || !grade_uses_hidden_run(marker->record, marker->policy) ||
        hidden_points(marker) == UNKNOWN)
        return;
    bool fails[LAST_TASK + 1] = {0};
    EACH_TEST (test, json_object_get(marker->record, "hidden_run"))
        if (is_scored(test, "failed") &&
            grade_counts_hidden_test(marker->record, marker->policy, test))
            fails[member_number(test, "task")] = true;
    EACH_TEST (test, json_object_get(marker->record, "run")) {
        if (is_scored(test, "passed") && fails[member_number(test, "task")]) {
            grade->lost[member_number(test, "task")] = true;
            grade->tests -= member_number(test, "points");
        }
    }
}

static const json_t *timed_column(const struct marker *marker, const char *whose)
{
    const json_t *tables = json_object_get(json_object_get(marker->record, "timed_run"), whose);
    return json_object_get(json_object_get(tables, marker->policy->timed_table),
                           marker->policy->timed_column);
}

/* The geometric mean over the rows, so that each row counts alike whatever its size. */
static long speed_ratio(struct marker *marker)
{
    const struct policy *policy = marker->policy;
    if (marker->grade.tests != FULL_MARKS)
        return 0;
    const json_t *ours = timed_column(marker, "reference");
    const json_t *theirs = timed_column(marker, "student");
    bool has_figure = false;
    for (size_t row = 0; row < json_array_size(ours); row++)
        has_figure |= json_number_value(json_array_get(ours, row)) > 0;
    if (!has_figure) {
        char *why =
            json_object_get(marker->record, "timed_run")
                ? text_format(NO_RESULT
                              ": the benchmark has no figures under \"%s\" in a table \"%s\"",
                              policy->timed_column, policy->timed_table)
                : text_format(NO_RESULT ": not timed yet; grade again");
        withhold(marker, true, why);
        free(why);
        return UNKNOWN;
    }
    double sum = 0;
    int rows = 0;
    for (size_t row = 0; row < json_array_size(ours); row++) {
        const double reference = json_number_value(json_array_get(ours, row));
        const double student = json_number_value(json_array_get(theirs, row));
        if (reference <= 0)
            continue;
        if (student <= 0)
            return 0;
        sum += (log(student) - log(reference)) * (policy->timed_lower_is_better ? -1 : 1);
        rows++;
    }
    return lround(HUNDREDTHS * fmin(exp(sum / rows), FASTEST_RATIO));
}

static void add_up(struct marker *marker)
{
    const struct policy *policy = marker->policy;
    struct grade *grade = &marker->grade;
    grade->tests = points_of(marker, json_object_get(marker->record, "run"), NOT_RUN_YET);
    if (policy->hidden > 0)
        grade->hidden = hidden_points(marker);
    if (policy->must_hold_unseen)
        drop_lost_tasks(marker);
    if (policy->timed > 0)
        grade->timed_ratio = speed_ratio(marker);
    const struct decision *mark = marker->decided[DECISION_MARK];
    if (is_outdated(marker, DECISION_MARK))
        names_add(&marker->outdated, "the mark for answers.md");
    else if (mark)
        grade->written = mark->amount;
    else if (policy->written > 0)
        withhold(marker, false, "awaiting a mark for answers.md");

    const long speed =
        grade->timed_ratio < policy->timed_ratio ? grade->timed_ratio : policy->timed_ratio;
    const __int128 common = (__int128)FULL_MARKS * policy->written_max * policy->timed_ratio;
    grade->share.top =
        common / FULL_MARKS * (policy->tests * grade->tests + policy->hidden * grade->hidden) +
        common / policy->written_max * policy->written * grade->written +
        common / policy->timed_ratio * policy->timed * speed;
    grade->share.bottom = common * WHOLE;
}

static void explain_parts(struct marker *marker)
{
    const struct policy *policy = marker->policy;
    struct grade *grade = &marker->grade;
    if (grade->tests != UNKNOWN && policy->tests == WHOLE)
        names_add(&grade->working, "Tests: %ld of 100.", grade->tests);
    else if (grade->tests != UNKNOWN)
        names_add(&grade->working, "Tests: %ld of 100, worth %g%%.", grade->tests,
                  plain(policy->tests));
    for (int task = 0; task <= LAST_TASK; task++)
        if (grade->lost[task])
            names_add(&grade->working,
                      "Task %d earns nothing: it passes tests that you have, but fails on inputs "
                      "that you have not seen.",
                      task);
    if (grade->hidden != UNKNOWN)
        names_add(&grade->working, "Hidden tests: %ld of 100, worth %g%%.", grade->hidden,
                  plain(policy->hidden));
    const struct decision *mark = marker->decided[DECISION_MARK];
    if (grade->written != UNKNOWN)
        names_add(&grade->working, "Written answers: %g of %g, worth %g%%.%s%s",
                  plain(mark->amount), plain(policy->written_max), plain(policy->written),
                  *mark->reason ? " " : "", mark->reason);
    if (policy->timed > 0 && grade->tests != UNKNOWN && grade->tests != FULL_MARKS)
        names_add(&grade->working, "Speed: not timed, since a test fails; worth %g%%.",
                  plain(policy->timed));
    else if (grade->timed_ratio != UNKNOWN && grade->tests != UNKNOWN)
        names_add(&grade->working, "Speed: %g of the reference's, where %g earns all of its %g%%.",
                  plain(grade->timed_ratio), plain(policy->timed_ratio), plain(policy->timed));
}

static bool find_handed_in(const struct marker *marker, time_t *instant)
{
    const struct decision *decision = marker->decided[DECISION_HANDED_IN];
    struct date date;
    if (decision)
        *instant = decision->instant;
    else if (date_read(member_text(marker->record, "handed_in"), &date) || !date.has_time)
        return false;
    else
        date_resolve(&date, instant);
    return true;
}

/* Asks about the one that counts: `days late`, else `handed in`, else the record's own. */
static bool is_time_outdated(const struct marker *marker)
{
    if (marker->decided[DECISION_DAYS_LATE])
        return is_outdated(marker, DECISION_DAYS_LATE);
    if (marker->decided[DECISION_HANDED_IN])
        return is_outdated(marker, DECISION_HANDED_IN);
    return versions_time_outdated(marker->record, member_text(marker->record, "handed_in")) >
           confirmed_version(marker);
}

/* A day late ends at the due time on the clock, however long the clocks have made that day. */
static long count_days_late(struct marker *marker)
{
    const struct policy *policy = marker->policy;
    const struct decision *extension = marker->decided[DECISION_EXTENSION];
    time_t due = policy->due;
    if (extension && !extension->has_instant)
        due = time_zone_days_later(due, extension->amount);
    else if (extension && extension->instant > due)
        due = extension->instant;
    struct text line = {0};
    text_add(&line, due > policy->due ? "Due, with an extension, " : "Due ");
    time_zone_add_instant(&line, due);

    time_t handed_in;
    long days = UNKNOWN;
    if (is_time_outdated(marker)) {
        text_add(&line, "; the time of this version of the hand-in is not known");
    } else if (marker->decided[DECISION_DAYS_LATE]) {
        days = marker->decided[DECISION_DAYS_LATE]->amount;
    } else if (find_handed_in(marker, &handed_in)) {
        text_add(&line, "; handed in ");
        time_zone_add_instant(&line, handed_in);
        handed_in -= policy->grace_minutes * MINUTE;
        days = handed_in > due ? (handed_in - due) / DAY : 0;
        days -= days > 0;
        while (handed_in > time_zone_days_later(due, days))
            days++;
    } else if (*member_text(marker->record, "handed_in")) {
        text_printf(&line, "; handed in \"%s\"", member_text(marker->record, "handed_in"));
    }
    if (days > 0)
        text_printf(&line, ": %ld day%s late", days, days == 1 ? "" : "s");
    names_add(&marker->grade.working, "%s%s.", line.bytes, days == 0 ? ": on time" : "");
    text_free(&line);
    return days;
}

static void apply_lateness(struct marker *marker)
{
    const struct policy *policy = marker->policy;
    struct grade *grade = &marker->grade;
    grade->days_late = count_days_late(marker);
    const bool matters = policy->late_penalty > 0 || policy->late_limit < LONG_MAX;
    const bool waits = grade->days_late == UNKNOWN && matters;
    if (waits && is_time_outdated(marker))
        names_add(&marker->outdated,
                  marker->decided[DECISION_DAYS_LATE] ? "the days late" : "the time");
    else if (waits && *member_text(marker->record, "handed_in"))
        withhold(marker, false,
                 "awaiting a time: the roster's date cannot be read; correct it there or add "
                 "\"handed in\" to decisions.csv");
    else if (waits && json_object_get(marker->record, "flagged_late"))
        withhold(marker, false,
                 "late, but the download does not say when: add \"handed in\" or \"days late\" to "
                 "decisions.csv");
    if (grade->days_late <= 0 || !matters)
        return;
    const long penalty = grade->days_late * policy->late_penalty;
    const long lost = grade->days_late > policy->late_limit || penalty > WHOLE ? WHOLE : penalty;
    if (grade->days_late > policy->late_limit)
        names_add(&grade->working, "That is past the limit of %ld day%s, so it earns nothing.",
                  policy->late_limit, policy->late_limit == 1 ? "" : "s");
    else
        names_add(&grade->working, "Late penalty: %g%% of what was earned.", plain(lost));
    grade->share.top *= WHOLE - lost;
    grade->share.bottom *= WHOLE;
}

static void add_outdated(struct text *text, const struct marker *marker, const struct names *what)
{
    const long version = versions_number(marker->record);
    text_printf(text, "changed work: version %ld of the hand-in came after ", version);
    names_join(text, what, " and ");
    text_printf(text, "; update %s or add the decision confirmed with the value %ld",
                what->count == 1 ? "that" : "those", version);
}

static void wait_for_outdated(struct marker *marker)
{
    if (marker->outdated.count > 0 && marker->why_not.length == 0)
        add_outdated(&marker->why_not, marker, &marker->outdated);
    names_free(&marker->outdated);
}

/* An override stands, since its reason may have nothing to do with the work. */
static void collect_warnings(struct marker *marker)
{
    AUTO_NAMES stored = json_get_names(marker->record, "warnings");
    if (confirmed_version(marker) < versions_number(marker->record))
        names_add_all(&marker->grade.warnings, stored.items);
    if (!is_outdated(marker, DECISION_OVERRIDE))
        return;
    struct text warning = {0};
    add_outdated(&warning, marker, &(struct names){(char *[]){"the override", NULL}, 1});
    names_add(&marker->grade.warnings, "%s", warning.bytes);
    text_free(&warning);
}

/* What the runner said of either run, or "". */
static const char *remark_of(const struct marker *marker, const char *name)
{
    const char *remark = member_text(json_object_get(marker->record, "run"), name);
    return *remark ? remark : member_text(json_object_get(marker->record, "hidden_run"), name);
}

static void apply_forgery(struct marker *marker)
{
    struct grade *grade = &marker->grade;
    const char *proof = remark_of(marker, "forgery");
    const char *suspicion = remark_of(marker, "suspicion");
    if (*proof) {
        grade->share.top = 0;
        names_add(&grade->working, "This hand-in earns nothing, because %s.", proof);
    }
    if (confirmed_version(marker) >= versions_number(marker->record))
        return;
    if (*proof)
        names_add(&grade->warnings, "it earns nothing, because %s", proof);
    else if (*suspicion)
        names_add(&grade->warnings, "%s", suspicion);
}

static void apply_last_words(struct marker *marker)
{
    struct grade *grade = &marker->grade;
    const struct decision *override = marker->decided[DECISION_OVERRIDE];
    const struct decision *excuse = marker->decided[DECISION_EXCUSED];
    if (override || excuse) {
        text_free(&marker->why_not);
        grade->our_fault = false;
    }
    if (excuse) {
        withhold(marker, false, "excused");
        grade->excused = true;
    } else if (override) {
        grade->share = (struct share){override->amount, WHOLE};
        grade->overridden = true;
        names_add(&grade->working, "Staff set the score to %g: %s", plain(override->amount),
                  override->reason);
    }
}

struct grade grade_of(const json_t *record, const struct policy *policy,
                      const struct decision *const *decided)
{
    struct marker marker = {record, policy, decided,
                            .grade = {.tests = UNKNOWN,
                                      .hidden = UNKNOWN,
                                      .written = UNKNOWN,
                                      .timed_ratio = UNKNOWN,
                                      .days_late = UNKNOWN}};
    const char *problem = member_text(record, "problem");
    const bool was_runnable =
        json_object_get(record, "handin") && !text_starts_with(problem, STOPPED);
    if (*problem) {
        withhold(&marker, was_runnable || text_starts_with(problem, NO_RESULT), problem);
    } else {
        add_up(&marker);
        explain_parts(&marker);
        if (policy->has_due)
            apply_lateness(&marker);
    }
    apply_forgery(&marker);
    wait_for_outdated(&marker);
    collect_warnings(&marker);
    apply_last_words(&marker);

    struct grade grade = marker.grade;
    grade.graded = marker.why_not.length == 0;
    grade.score = grade.graded ? number_round(grade.share, WHOLE) : 0;
    text_add(&marker.why_not, grade.graded ? "graded" : "");
    grade.status = text_release(&marker.why_not);
    return grade;
}

void grade_free(struct grade *grade)
{
    free(grade->status);
    names_free(&grade->working);
    names_free(&grade->warnings);
}
