/* The class report. Every string from a record goes through add_escaped. */
#include "page.h"

#include "grader/marks/store.h"
#include "timing.h"

#include <stdlib.h>
#include <string.h>

static const char style[] =
    ":root{color-scheme:light dark;--ok:#1a7f37;--bad:#cf222e;--idle:#9a6700;--soft:#8882}\n"
    "@media(prefers-color-scheme:dark){:root{--ok:#3fb950;--bad:#ff7b72;--idle:#d29922}}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:66rem;margin:2rem auto;padding:0 1rem}\n"
    "h2{margin-top:2.2rem}table{border-collapse:collapse;width:100%}\n"
    "th,td{text-align:left;padding:.2rem .7rem .2rem 0;border-bottom:1px solid var(--soft)}\n"
    ".number{text-align:right;font-variant-numeric:tabular-nums;white-space:nowrap}\n"
    ".bar{display:inline-block;width:6rem;height:.6rem;background:var(--soft);flex:none}\n"
    ".bar i{display:block;height:100%;background:var(--ok)}\n"
    "details{border-bottom:1px solid var(--soft)}details>div{padding:0 0 1rem 1.3rem}\n"
    "summary{display:flex;gap:.9rem;align-items:baseline;padding:.3rem 0;cursor:pointer}\n"
    "summary:before{content:'\\25B8'}details[open]>summary:before{content:'\\25BE'}\n"
    "summary b{flex:0 0 9rem;overflow-wrap:anywhere}summary .number{flex:0 0 4rem}\n"
    "summary span:last-child{min-width:0;overflow-wrap:anywhere}\n"
    "pre{background:var(--soft);padding:.6rem;margin:.3rem 0;overflow:auto;max-height:26rem}\n"
    ".passed{color:var(--ok)}.failed{color:var(--bad)}.ungraded{color:var(--idle)}\n"
    "@media(max-width:40rem){.bar{display:none}summary b{flex-basis:5rem}}\n";

enum {
    NAMES_IN_SUMMARY = 3
};

/* The records of one lab. */
struct section {
    const struct lab_roll *lab;
    const json_t *records;
    size_t first;
    size_t end;
};

static void add_escaped(struct text *page, const char *before, const char *text, const char *after)
{
    text_add(page, before);
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            text_printf(page, "&#%d;", *text);
        else
            text_add_bytes(page, text, 1);
    }
    text_add(page, after);
}

static void add_bar(struct text *page, long part, long whole)
{
    text_printf(page, "<span class=bar><i style=\"width:%ld%%\"></i></span>",
                whole > 0 ? 100 * part / whole : 0);
}

static const json_t *tests_of(const json_t *record)
{
    return json_object_get(json_object_get(record, "run"), "tests");
}

static bool came_out(const json_t *test, const char *outcome)
{
    return strcmp(member_text(test, "outcome"), outcome) == 0;
}

static void add_overview(struct text *page, const struct section *section)
{
    double *scores = resize_array(NULL, section->end - section->first, sizeof *scores);
    int graded = 0;
    int full = 0;
    bool weak = false;
    for (size_t i = section->first; i < section->end; i++) {
        const json_t *record = json_array_get(section->records, i);
        const struct grade grade = section->lab->entries[i].grade;
        if (grade.graded)
            scores[graded++] = (double)grade.score / HUNDREDTHS;
        full += grade.graded && grade.score == WHOLE;
        weak |= strcmp(member_text(record, "isolation"), "weak") == 0;
    }
    const int ungraded = (int)(section->end - section->first) - graded;
    text_printf(page, "<p>%d graded", graded);
    if (graded > 0)
        text_printf(page, ", with a median of %g; %d at full marks", timing_median(scores, graded),
                    full);
    if (ungraded > 0)
        text_printf(page, ". <b class=ungraded>%d not graded</b>, listed first", ungraded);
    text_add(page,
             weak ? ". <b class=ungraded>Some ran with weak isolation.</b></p>\n" : ".</p>\n");
    free(scores);
}

static void add_pass_rate(struct text *page, const struct section *section, const json_t *test)
{
    long passed = 0;
    long ran = 0;
    for (size_t i = section->first; i < section->end; i++) {
        const json_t *tests = tests_of(json_array_get(section->records, i));
        for (size_t k = 0; k < json_array_size(tests); k++) {
            const json_t *other = json_array_get(tests, k);
            if (strcmp(member_text(other, "name"), member_text(test, "name")) == 0) {
                passed += came_out(other, "passed");
                ran += !came_out(other, "not run");
            }
        }
    }
    text_printf(page, "<tr><td>%ld", member_number(test, "task"));
    add_escaped(page, "<td><code>", member_text(test, "name"), "</code>");
    add_escaped(page, "<td>", member_text(test, "description"), "");
    text_printf(page, "<td class=number>%ld<td class=number>%ld of %ld<td>",
                member_number(test, "points"), passed, ran);
    add_bar(page, passed, ran);
    text_add(page, "\n");
}

static void add_pass_rates(struct text *page, const struct section *section)
{
    const json_t *tests = NULL;
    for (size_t i = section->first; i < section->end && !tests; i++)
        tests = tests_of(json_array_get(section->records, i));
    if (!tests)
        return;
    text_add(page, "<h3>Tests</h3>\n<table><tr><th>Task<th>Test<th>Checks that"
                   "<th class=number>Points<th class=number>Passed<th>\n");
    for (size_t i = 0; i < json_array_size(tests); i++)
        add_pass_rate(page, section, json_array_get(tests, i));
    text_add(page, "</table>\n");
}

static void add_failed_names(struct text *page, const json_t *tests)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        if (came_out(test, "failed") && member_number(test, "points") > 0 &&
            count++ < NAMES_IN_SUMMARY)
            add_escaped(page, count > 1 ? ", " : "fails ", member_text(test, "name"), "");
    }
    if (count > NAMES_IN_SUMMARY)
        text_printf(page, " and %d more", count - NAMES_IN_SUMMARY);
}

static void add_failure(struct text *page, const json_t *test)
{
    add_escaped(page, came_out(test, "failed") ? "<p><b class=failed>" : "<p><b class=ungraded>",
                member_text(test, "outcome"), "</b> ");
    add_escaped(page, "<code>", member_text(test, "name"), "</code>");
    text_printf(page, " (%ld points)", member_number(test, "points"));
    add_escaped(page, ": ", member_text(test, "description"), "");
    if (*member_text(test, "same_cause_as")) {
        add_escaped(page, ". Same cause as <code>", member_text(test, "same_cause_as"),
                    "</code>.</p>\n");
        return;
    }
    text_add(page, ".</p>\n<pre>");
    if (*member_text(test, "trying"))
        add_escaped(page, "While ", member_text(test, "trying"), ":\n");
    add_escaped(page, "", member_text(test, "cause"), "");
    if (came_out(test, "failed")) {
        add_escaped(page, "Replay: make test ONLY=", member_text(test, "name"), "");
        if (json_object_get(test, "seed"))
            text_printf(page, " SEED=%ld", member_number(test, "seed"));
    }
    text_add(page, "</pre>\n");
    if (*member_text(test, "output"))
        add_escaped(page, "It printed:<pre>", member_text(test, "output"), "</pre>\n");
}

static void add_strings(struct text *page, const char *label, const json_t *strings)
{
    for (size_t i = 0; i < json_array_size(strings); i++) {
        const char *string = json_string_value(json_array_get(strings, i));
        add_escaped(page, i == 0 ? label : ", ", string ? string : "",
                    i + 1 == json_array_size(strings) ? ".</p>\n" : "");
    }
}

static void add_student(struct text *page, const json_t *record, const struct grade *grade)
{
    const json_t *tests = tests_of(record);
    add_escaped(page, "<details><summary><b>", member_text(record, "student"), "</b>");
    if (grade->graded) {
        text_printf(page, "<span class=number>%g/100</span>", (double)grade->score / HUNDREDTHS);
        add_bar(page, grade->score, WHOLE);
        text_add(page, "<span>");
        add_failed_names(page, tests);
    } else {
        add_escaped(page, "<span class=ungraded>", grade->status, "");
    }
    text_add(page, "</span></summary><div>\n");

    add_strings(page, "<p>Files taken: ", json_object_get(record, "files"));
    add_strings(page, "<p class=ungraded>Note: ", json_object_get(record, "notes"));
    const char *warnings = member_text(json_object_get(record, "run"), "warnings");
    if (*warnings)
        add_escaped(page, "Compiler warnings:<pre>", warnings, "</pre>\n");
    if (*member_text(record, "log"))
        add_escaped(page, "<pre>", member_text(record, "log"), "</pre>\n");
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (!came_out(json_array_get(tests, i), "passed"))
            add_failure(page, json_array_get(tests, i));
    add_escaped(page, "<p><small>Checked at ", member_text(record, "graded_at"),
                ".</small></p></div></details>\n");
}

static void add_section(struct text *page, const struct section *section, const char *lab)
{
    add_escaped(page, "<h2>", lab, "</h2>\n");
    add_overview(page, section);
    text_add(page, "<h3>Students</h3>\n");
    for (int graded = 0; graded <= 1; graded++) {
        for (size_t i = section->first; i < section->end; i++) {
            const json_t *record = json_array_get(section->records, i);
            const struct grade grade = section->lab->entries[i].grade;
            if (grade.graded == graded)
                add_student(page, record, &grade);
        }
    }
    add_pass_rates(page, section);
}

void page_write(const struct roll *roll)
{
    const char *out = roll->out;
    const char *course_name = roll->course->name;
    struct text page = {0};
    text_add(&page, "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
                    "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
                    "<meta http-equiv=Content-Security-Policy"
                    " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    add_escaped(&page, "<title>", course_name, ": grades</title>\n");
    text_printf(&page, "<style>\n%s</style>\n", style);
    add_escaped(&page, "<h1>", course_name, ": grades</h1>\n");
    text_add(&page,
             "<p>For staff only: this page shows every student. Open a row to see why points "
             "were lost. The scores are also in <a href=grades.csv>grades.csv</a>.</p>\n");

    for (const struct lab_roll *lab = roll->labs; lab < roll->labs + roll->lab_count; lab++) {
        json_t *records = json_array();
        for (size_t i = 0; i < lab->count; i++)
            json_array_append_new(records, store_read(out, lab->lab, lab->entries[i].student));
        add_section(&page, &(struct section){lab, records, 0, lab->count}, lab->lab);
        json_decref(records);
    }

    char *path = text_format("%s/index.html", out);
    files_write(path, &page);
    free(path);
    text_free(&page);
}
