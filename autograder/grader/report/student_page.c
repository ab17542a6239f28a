/* A student's own page. It takes from a record only what is named here. A record's problem and log,
 * and so a grade's status, may quote a hidden test, a path of the staff's or another hand-in, and
 * are never copied. */
#include "student_page.h"

#include "grader/base/html.h"
#include "grader/marking/totals.h"
#include "lib/picture.h"

#include <string.h>

enum {
    MAX_LINES = 400
};

static const struct {
    const char *status; /* How it starts. */
    const char *sentence;
} reasons[] = {
    {"excused", "You are excused from this lab."},
    {"missing", "No hand-in of yours was found."},
    {"no hand-in", "Your hand-in holds none of this lab's source files."},
    {"not a folder", "Your hand-in is neither an archive nor one of this lab's source files."},
    {"ambiguous", "It is not clear which files to grade. Please ask the course's staff."},
    {"unreadable", "Part of your hand-in could not be read. Please ask the course's staff."},
    {"too large", "Your hand-in is too large. `make submit` packs only what is needed."},
    {STOPPED, "Your code went over a limit of the grader's. Please ask the course's staff."},
    {"awaiting a mark", "Your written answers have yet to be marked."},
    {"late", "Your hand-in was late, and staff have yet to enter by how much."}};

char *student_page_path(const char *student)
{
    AUTO_FREE char *name = store_file_name(student);
    return text_format("students/%s.html", name);
}

static const char *why_no_score(const struct grade *grade)
{
    if (grade->our_fault)
        return "Grading is not finished. That is not your doing, and costs you nothing.";
    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++)
        if (text_starts_with(grade->status, reasons[i].status))
            return reasons[i].sentence;
    return "Please ask the course's staff.";
}

static void add_score(struct text *page, const struct work *work)
{
    const struct grade *grade = &work->entry->grade;
    html_add(page, "<h2>", work->lab->lab, ": ");
    if (grade->graded) {
        number_add(page, grade->score);
        text_add(page, " of 100</h2>\n");
    } else {
        html_add(page, "no score</h2>\n<p class=ungraded>", why_no_score(grade), "</p>\n");
    }
    for (size_t i = 0; i < grade->explanation.count; i++)
        html_add(page, i == 0 ? "<ul><li>" : "<li>", grade->explanation.items[i],
                 i + 1 == grade->explanation.count ? "</ul>\n" : "");
}

/* A note may quote a library's error, which gives the path at which staff keep the hand-ins. */
static bool has_absolute_path(const char *note)
{
    for (const char *slash = note; (slash = strchr(slash, '/')); slash++)
        if (slash == note || strchr(" '\"(", slash[-1]))
            return true;
    return false;
}

static void add_files(struct text *page, const json_t *record)
{
    AUTO_NAMES files = json_get_names(record, "files");
    for (size_t i = 0; i < files.count; i++)
        html_add(page, i == 0 ? "<p>Files graded: " : ", ", files.items[i],
                 i + 1 == files.count ? ".</p>\n" : "");
    AUTO_NAMES notes = json_get_names(record, "notes");
    for (size_t i = 0; i < notes.count; i++) {
        const char *note = notes.items[i];
        if (!has_absolute_path(note))
            html_add(page, "<p>Note: ", note, ".</p>\n");
    }
}

static void add_table(struct text *page, const struct work *work, enum suite suite)
{
    if (run_test_count(work_run(work, suite)) == 0)
        return;
    text_printf(page, "<h3>%s</h3>\n<table>\n", suite == SUITE_HIDDEN ? "Hidden tests" : "Tests");
    EACH_TEST (test, work_run(work, suite)) {
        if (!work_counts(work, suite, test))
            continue;
        if (work_not_started(test)) {
            if (suite == SUITE_SHIPPED && work_is_first_of_task(work_run(work, suite), test))
                text_printf(
                    page,
                    "<tr><td class=outcome>not started<td>Task %ld<td class=wide>a stretch, "
                    "for no points<td>\n",
                    json_get_number(test, "task"));
            continue;
        }
        const bool is_lost = suite == SUITE_SHIPPED && grade_loses(&work->entry->grade, test);
        text_add(page, is_lost ? "<tr><td class=\"outcome failed\">task lost"
                       : json_text_is(test, "outcome", "passed")
                           ? "<tr><td class=\"outcome passed\">passed"
                       : json_text_is(test, "outcome", "failed")
                           ? "<tr><td class=\"outcome failed\">failed"
                           : "<tr><td class=outcome>not run");
        html_add(page, "<td><code>", json_get_text(test, "name"), "</code>");
        if (suite == SUITE_SHIPPED)
            html_add(page, "<td class=wide>", json_get_text(test, "description"), "");
        text_printf(page, "<td class=number>%ld/%ld\n", is_lost ? 0 : work_earned(test),
                    json_get_number(test, "points"));
    }
    text_add(page, "</table>\n");
}

/* The frame has an origin of its own, so its script cannot reach the grades. */
static void add_picture(struct text *page, const struct course *course, const char *json)
{
    AUTO_TEXT picture = {0};
    picture_add_page(&picture, course->viewer, json);
    html_add(page,
             "<iframe title=\"A picture of this run\" sandbox=\"allow-scripts allow-downloads\" "
             "srcdoc=\"",
             picture.bytes, "\"></iframe>\n");
}

static void add_failure(struct text *page, const struct course *course, const json_t *test)
{
    html_add(page, "<h4><code class=failed>", json_get_text(test, "name"), "</code>: ");
    html_add(page, "", json_get_text(test, "description"), "</h4>\n");
    AUTO_TEXT cause = {0};
    work_add_cause(&cause, test);
    text_add(&cause, "Replay: make test ");
    run_add_replay(&cause, test);
    html_add_block(page, "", cause.bytes, MAX_LINES);
    if (!json_object_get(test, "same_cause_as"))
        html_add_block(page, "It printed:", json_get_text(test, "output"), MAX_LINES);
    if (*json_get_text(test, "picture"))
        add_picture(page, course, json_get_text(test, "picture"));
}

static void add_tests(struct text *page, const struct work *work)
{
    add_table(page, work, SUITE_SHIPPED);
    EACH_TEST (test, work_run(work, SUITE_SHIPPED))
        if (json_text_is(test, "outcome", "failed") && !work_not_started(test))
            add_failure(page, work->grades->course, test);
    html_add_block(page, "<h4>Compiler warnings</h4>",
                   json_get_text(json_object_get(work->record, "run"), "warnings"), MAX_LINES);
    if (work->lab->policy->hidden > 0)
        add_table(page, work, SUITE_HIDDEN);
}

void student_page_start(struct text *page, const struct course *course, const char *student,
                        const char *name)
{
    AUTO_FREE char *title = text_format("%s: %s", course->name, student);
    AUTO_TEXT script = {0};
    picture_add_script(&script, course->viewer);
    AUTO_FREE char *allowed = html_allow_script("", &script);
    html_start(page, FOR_STUDENT, title, allowed);
    if (*name)
        html_add(page, "<p>", name, "</p>\n");
}

void student_page_add(struct text *page, const struct work *work)
{
    if (page->length == 0)
        student_page_start(page, work->grades->course, work->entry->student, work->entry->name);
    add_score(page, work);
    /* A mark in decisions.csv takes the place of those by question. */
    const struct decision *mark = work->entry->decided[DECISION_MARK];
    if (!mark || mark->line == 0)
        totals_add_table(page, work->grades->out, work->record);
    if (!*json_get_text(work->record, "problem")) {
        add_files(page, work->record);
        add_tests(page, work);
    }
}
