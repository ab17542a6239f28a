/* index.html. It is written out row by row, so its size does not bear on memory. */
#include "staff_page.h"

#include "grader/base/html.h"
#include "grader/copies/copies.h"
#include "grader/marks/term.h"
#include "staff_row.h"
#include "timing.h"

#include <math.h>

enum {
    BAND_WIDTH = 10,
    BANDS = 11, /* Full marks have one to themselves. */
    MAX_BAND_PIXELS = 110,
    MAX_FAILURES = 10,
    LINKS_FOR_A_FAILURE = 4,
    LINKS_FOR_A_CONCERN = 40
};

/* What someone should look at before the grades go out, most pressing first. */
enum concern {
    OUR_FAULT,
    NOT_GRADED,
    OFF_ROSTER,
    NO_TIME,
    CONCERN_COUNT
};

/* NULL if the concern is not this student's. */
static const char *words_for(enum concern concern, const struct lab_grades *lab,
                             const struct student_grade *entry)
{
    const struct grade *grade = &entry->grade;
    if (concern == OFF_ROSTER)
        return entry->off_roster ? "not on the roster" : NULL;
    if (concern == NO_TIME)
        return grade->lacks_time ? "no known time, so no late penalty" : NULL;
    const bool fits = grade->our_fault == (concern == OUR_FAULT);
    return fits && !grade->graded && !grade->excused && !term_is_to_come(lab, entry) ? grade->status
                                                                                     : NULL;
}

/* Students of whom the same is said share a line. */
static void add_concern(struct text *items, const struct lab_grades *lab, enum concern concern)
{
    json_auto_t *groups = json_object();
    for (size_t i = 0; i < lab->count; i++) {
        const char *words = words_for(concern, lab, &lab->entries[i]);
        if (words)
            json_array_append_new(json_ensure(groups, words, json_array()),
                                  json_integer((json_int_t)i));
    }
    const char *words;
    const json_t *students;
    json_object_foreach (groups, words, students) {
        html_add(items, "<li><b>", lab->lab, "</b>, ");
        staff_row_add_links(items, lab, students, LINKS_FOR_A_CONCERN);
        html_add(items, ": <span class=ungraded>", words, "</span>\n");
    }
}

static void add_warnings(struct text *items, const struct lab_grades *lab)
{
    for (size_t i = 0; i < lab->count; i++) {
        const struct names *warnings = &lab->entries[i].grade.warnings;
        for (size_t k = 0; k < warnings->count; k++) {
            json_auto_t *student = json_pack("[I]", (json_int_t)i);
            html_add(items, "<li><b>", lab->lab, "</b>, ");
            staff_row_add_links(items, lab, student, 1);
            html_add(items, ": <span class=ungraded>", warnings->items[k], "</span>\n");
        }
    }
}

static void add_isolation(struct text *items, const struct lab_grades *lab, size_t count,
                          const char *level, const char *risk)
{
    if (count == 0)
        return;
    html_add(items, "<li><b>", lab->lab, "</b>: ");
    text_printf(items,
                "<span class=ungraded>Some ran with %s isolation</span> (%zu of %zu), and could "
                "%s. <code>labkit doctor</code> gives the remedy.\n",
                level, count, lab->count, risk);
}

static void add_needs_a_look(struct text *page, const struct class_grades *grades,
                             const struct statistics *statistics)
{
    AUTO_TEXT items = {0};
    for (size_t i = 0; i < grades->warnings.count; i++)
        html_add(&items, "<li class=ungraded>", grades->warnings.items[i], "\n");
    for (size_t i = 0; i < grades->lab_count; i++) {
        const struct lab_grades *lab = &grades->labs[i];
        add_isolation(&items, lab, statistics[i].not_isolated, "no",
                      "do all that the grader's user can");
        add_isolation(&items, lab, statistics[i].weakly_isolated, "weak",
                      "reach the network and files that are open to all");
        for (enum concern concern = 0; concern < CONCERN_COUNT; concern++)
            add_concern(&items, lab, concern);
        add_warnings(&items, lab);
        copies_add_concern(&items, grades->out, lab->lab);
    }
    if (items.length > 0)
        text_printf(page, "<div class=look><h2>Needs a look</h2>\n<ul>\n%s</ul></div>\n",
                    items.bytes);
    else
        text_add(page, "<p class=passed>Nothing needs a look.</p>\n");
}

static void add_distribution(struct text *page, const double *scores, int count)
{
    int bands[BANDS] = {0};
    int tallest = 1;
    for (int i = 0; i < count; i++) {
        const int band = (int)fmin(fmax(scores[i], 0), WHOLE) / (BAND_WIDTH * HUNDREDTHS);
        if (++bands[band] > tallest)
            tallest = bands[band];
    }
    text_add(page, "<h3>Students by score</h3>\n<div class=spread>\n");
    for (int band = 0; band < BANDS; band++)
        text_printf(page, "<div>%d<i style=\"height:%dpx\"></i><small>%d%s</small></div>\n",
                    bands[band], (MAX_BAND_PIXELS * bands[band] + tallest - 1) / tallest,
                    band * BAND_WIDTH, band + 1 < BANDS ? "+" : "");
    text_add(page, "</div>\n");
}

static void add_scores(struct text *page, const struct lab_grades *lab)
{
    AUTO_FREE double *scores = resize_array(NULL, lab->count, sizeof *scores);
    int graded = 0;
    double sum = 0;
    for (size_t i = 0; i < lab->count; i++)
        if (lab->entries[i].grade.graded)
            sum += scores[graded++] = (double)lab->entries[i].grade.score;
    text_printf(page, "<p>%d graded, %zu not graded.", graded, lab->count - (size_t)graded);
    if (graded > 0) {
        text_add(page, " Median ");
        number_add(page, lround(timing_median(scores, graded)));
        text_add(page, ", mean ");
        number_add(page, lround(sum / graded));
        text_add(page, ".</p>\n");
        add_distribution(page, scores, graded);
    }
}

static void add_pass_rates(struct text *page, json_t *tests, const char *heading)
{
    if (json_object_size(tests) == 0)
        return;
    text_printf(page,
                "<h3>%s</h3>\n<table><tr><th>Test<th class=wide>Checks that"
                "<th class=number>Points<th class=number>Passed<th class=\"number wide\">\n",
                heading);
    const char *name;
    const json_t *test;
    json_object_foreach (tests, name, test) {
        const long passed = json_get_number(test, "passed");
        const long ran = json_get_number(test, "ran");
        html_add(page, "<tr><td><code>", name, "</code>");
        html_add(page, "<td class=wide>", json_get_text(test, "description"), "");
        text_printf(page, "<td class=number>%ld<td class=number>", json_get_number(test, "points"));
        if (ran == 0) {
            text_add(page, "not run<td class=wide>\n");
            continue;
        }
        text_printf(page, "%ld of %ld<td class=wide>", passed, ran);
        html_add_bar(page, passed, ran);
        text_add(page, "\n");
    }
    text_add(page, "</table>\n");
}

static void add_commonest(struct text *page, const struct lab_grades *lab,
                          const struct statistics *statistics)
{
    json_auto_t *failures = statistics_commonest(statistics, MAX_FAILURES);
    if (json_array_size(failures) > 0)
        text_add(page, "<h3>Commonest failures</h3>\n<table><tr><th class=number>Students"
                       "<th>Test, and how it failed for the first of them<th class=wide>Who\n");
    for (size_t i = 0; i < json_array_size(failures); i++) {
        const json_t *failure = json_array_get(failures, i);
        const json_t *students = json_object_get(failure, "students");
        text_printf(page, "<tr><td class=number>%zu", json_array_size(students));
        html_add(page, "<td><code>", json_get_text(failure, "test"),
                 json_is_true(json_object_get(failure, "hidden")) ? "</code> (hidden)" : "</code>");
        html_add(page, ": ", json_get_text(failure, "example"), "<td class=wide style=width:25%>");
        staff_row_add_links(page, lab, students, LINKS_FOR_A_FAILURE);
        text_add(page, i + 1 < json_array_size(failures) ? "\n" : "\n</table>\n");
    }
}

static void flush(struct text *page, FILE *file)
{
    fwrite(text_string(page), 1, page->length, file);
    text_free(page);
}

static void write_lab(FILE *file, const struct class_grades *grades, const struct lab_grades *lab,
                      const struct statistics *statistics)
{
    struct text page = {0};
    html_add_address(&page, "<h2 id=\"", lab->lab, "\">");
    html_add(&page, "", lab->lab, "</h2>\n");
    add_scores(&page, lab);
    add_pass_rates(&page, statistics->tests[SUITE_SHIPPED], "Tests");
    add_pass_rates(&page, statistics->tests[SUITE_HIDDEN], "Hidden tests");
    add_commonest(&page, lab, statistics);
    text_add(&page, "<h3>Students</h3>\n<p>Open a row to see why points were lost.</p>\n");
    flush(&page, file);
    for (size_t i = 0; i < lab->count; i++) {
        struct work work = work_open(grades, lab, &lab->entries[i]);
        staff_row_add(&page, &work);
        work_close(&work);
        flush(&page, file);
    }
}

static void add_top(struct text *page, const struct class_grades *grades)
{
    AUTO_FREE char *title = text_format("%s: grades", grades->course->name);
    html_start(page, FOR_STAFF, title, HTML_IMAGES);
    text_add(page, "<p>For staff only: this page shows every student, and hidden tests. The pages "
                   "in students/ can be sent out. The scores are also in "
                   "<a href=grades.csv>grades.csv</a>, and the totals in <a "
                   "href=term.csv>term.csv</a>.</p>\n");
    for (size_t i = 0; i < grades->lab_count && grades->lab_count > 1; i++) {
        html_add_address(page, i == 0 ? "<p>Labs: <a href=\"#" : ", <a href=\"#",
                         grades->labs[i].lab, "\">");
        html_add(page, "", grades->labs[i].lab, i + 1 < grades->lab_count ? "</a>" : "</a></p>\n");
    }
}

void staff_page_write(const struct class_grades *grades, const struct statistics *statistics)
{
    AUTO_FREE char *path = text_format("%s/index.html", grades->out);
    FILE *file = files_start(path);
    struct text page = {0};
    add_top(&page, grades);
    add_needs_a_look(&page, grades, statistics);
    flush(&page, file);
    for (size_t i = 0; i < grades->lab_count; i++)
        write_lab(file, grades, &grades->labs[i], &statistics[i]);
    files_finish(file, path);
}
