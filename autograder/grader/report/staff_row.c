/* One student's row in index.html. */
#include "staff_row.h"

#include "grader/base/html.h"
#include "student_page.h"

#include <string.h>

/* The page holds a whole class, so a row has only the start of anything long. */
enum {
    NAMES_IN_SUMMARY = 3,
    CAUSE_LINES = 60,
    OUTPUT_LINES = 10
};

static void add_anchor(struct text *page, const char *before, const struct lab_grades *lab,
                       const struct student_grade *entry)
{
    html_add_address(page, before, lab->lab, "/");
    html_add_address(page, "", entry->student, "\">");
}

void staff_row_add_links(struct text *page, const struct lab_grades *lab, const json_t *students,
                         size_t max)
{
    for (size_t i = 0; i < json_array_size(students) && i < max; i++) {
        const struct student_grade *entry =
            &lab->entries[json_integer_value(json_array_get(students, i))];
        add_anchor(page, i == 0 ? "<a href=\"#" : ", <a href=\"#", lab, entry);
        html_add(page, "", entry->student, "</a>");
    }
    if (json_array_size(students) > max)
        text_printf(page, " and %zu more", json_array_size(students) - max);
}

static void add_failed_names(struct text *page, const struct work *work)
{
    int count = 0;
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN; suite++) {
        EACH_TEST (test, work_run(work, suite)) {
            if (json_text_is(test, "outcome", "failed") && json_get_number(test, "points") > 0 &&
                work_counts(work, suite, test) && count++ < NAMES_IN_SUMMARY)
                html_add(page, count > 1 ? ", " : "fails ", json_get_text(test, "name"),
                         suite == SUITE_HIDDEN ? " (hidden)" : "");
        }
    }
    if (count > NAMES_IN_SUMMARY)
        text_printf(page, " and %d more", count - NAMES_IN_SUMMARY);
}

static void add_summary(struct text *page, const struct work *work)
{
    const struct grade *grade = &work->entry->grade;
    html_add(page, "<summary><span><b>", work->entry->student, "</b> ");
    html_add(page, "", work->entry->name, "</span>");
    if (!grade->graded) {
        html_add(page, "<span class=ungraded>", grade->status, "</span></summary>");
        return;
    }
    text_add(page, "<span class=number>");
    number_add(page, grade->score);
    text_add(page, "</span>");
    html_add_bar(page, grade->score, WHOLE);
    text_printf(page, "<span><span class=ungraded>%s%s%s</span>",
                work->entry->off_roster ? "not on the roster. " : "",
                grade->overridden ? "overridden. " : "", grade->days_late > 0 ? "late. " : "");
    add_failed_names(page, work);
    text_add(page, "</span></summary>");
}

/* A browser runs the script in an SVG that is opened, but not in one that is shown as an image. So
 * no link leads to a plot, or to a folder that lists one. */
static void add_kept_files(struct text *links, struct text *images, const struct work *work)
{
    const char *folder = work_folder(work);
    AUTO_FREE char *whole = text_format("%s/%s", work->grades->out, folder);
    if (io_exists(whole, "answers.md"))
        html_add_address(links, " &middot; <a type=text/plain href=\"", folder,
                         "/answers.md\">answers.md</a>");

    AUTO_FREE char *plots = text_format("%s/plots", whole);
    AUTO_NAMES names = {0};
    files_list(&names, plots);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = text_format("%s/plots/%s", folder, names.items[i]);
        if (text_ends_with(path, ".svg")) {
            html_add_address(images, "<p><img loading=lazy src=\"", path, "\"");
            html_add(images, " alt=\"", names.items[i], "\"></p>\n");
        } else if (text_ends_with(path, ".csv")) {
            html_add_address(links, " &middot; <a type=text/plain href=\"", path, "\">");
            html_add(links, "", names.items[i], "</a>");
        }
    }
}

static void add_documents(struct text *page, const struct work *work)
{
    AUTO_NAMES documents = json_get_names(work->record, "documents");
    for (size_t i = 0; i < documents.count; i++) {
        const char *path = documents.items[i];
        if (!text_starts_with(path, "handins/"))
            continue;
        html_add_address(page, " &middot; <a href=\"", path, "\">");
        html_add(page, "", basename(path), "</a>");
    }
}

static void add_facts(struct text *page, const struct work *work)
{
    const struct student_grade *entry = work->entry;
    text_add(page, "<ul>");
    for (size_t i = 0; i < entry->grade.explanation.count; i++)
        html_add(page, "<li>", entry->grade.explanation.items[i], "\n");
    AUTO_NAMES decisions = work_decisions(work);
    for (size_t i = 0; i < decisions.count; i++)
        html_add(page, "<li>decisions.csv, ", decisions.items[i], "\n");
    const char *problem = json_get_text(work->record, "problem");
    if (*problem && (entry->grade.graded || entry->grade.excused))
        html_add(page, "<li class=ungraded>Set aside by that decision: ", problem, "\n");
    AUTO_NAMES files = json_get_names(work->record, "files");
    for (size_t i = 0; i < files.count; i++)
        html_add(page, i == 0 ? "<li>Files taken: " : ", ", files.items[i], "");
    AUTO_NAMES notes = json_get_names(work->record, "notes");
    for (size_t i = 0; i < notes.count; i++)
        html_add(page, "<li class=ungraded>Note: ", notes.items[i], "\n");
    if (entry->version > 1)
        text_printf(page, "<li>Version %ld of the hand-in\n", entry->version);
    if (json_object_get(work->record, "graded_at")) {
        html_add(page, "<li>Run at ", json_get_text(work->record, "graded_at"), "");
        html_add(page, "; isolation: ", json_get_text(work->record, "isolation"), "\n");
    }
    text_add(page, "</ul>\n");
}

static void add_failure(struct text *page, const json_t *test, enum suite suite)
{
    html_add(page, json_text_is(test, "outcome", "failed") ? "<p><b class=failed>" : "<p><b>",
             json_get_text(test, "outcome"), "</b> ");
    html_add(page, "<code>", json_get_text(test, "name"), "</code>");
    text_printf(page, " (%s%ld points)", suite == SUITE_HIDDEN ? "hidden, " : "",
                json_get_number(test, "points"));
    html_add(page, ": ", json_get_text(test, "description"), "");
    if (json_object_get(test, "same_cause_as")) {
        html_add(page, ". Same cause as <code>", json_get_text(test, "same_cause_as"),
                 "</code>.</p>\n");
        return;
    }
    AUTO_TEXT cause = {0};
    work_add_cause(&cause, test);
    text_add(page, ".</p>\n");
    html_add_block(page, "", text_string(&cause), CAUSE_LINES);
    html_add_block(page, "It printed:", json_get_text(test, "output"), OUTPUT_LINES);
}

static void add_runs(struct text *page, const struct work *work)
{
    html_add_block(page, "What make printed:", json_get_text(work->record, "log"), CAUSE_LINES);
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN; suite++) {
        EACH_TEST (test, work_run(work, suite)) {
            if (work_counts(work, suite, test) && !work_not_started(test) &&
                (json_text_is(test, "outcome", "failed") ||
                 work_earned(test) < json_get_number(test, "points")))
                add_failure(page, test, suite);
        }
    }
    html_add_block(page, "Compiler warnings:",
                   json_get_text(json_object_get(work->record, "run"), "warnings"), OUTPUT_LINES);
    html_add_block(page, "The benchmark failed:", work_benchmark_log(work), CAUSE_LINES);
}

void staff_row_add(struct text *page, const struct work *work)
{
    text_add(page, "<details>");
    add_summary(page, work);
    add_anchor(page, "<div id=\"", work->lab, work->entry);

    AUTO_FREE char *path = student_page_path(work->entry->student);
    html_add_address(page, "\n<p><a href=\"", path, "\">Student's page</a>");
    AUTO_TEXT images = {0};
    if (work_folder(work))
        add_kept_files(page, &images, work);
    add_documents(page, work);
    text_add(page, "</p>\n");

    add_facts(page, work);
    add_runs(page, work);
    text_printf(page, "%s</div></details>\n", text_string(&images));
}
