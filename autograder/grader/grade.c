/* Grades, computed from stored records, and grades.csv. */
#include "grade.h"

#include "runner/catalog.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

static void add_on_one_line(struct text *text, const char *lines)
{
    for (const char *at = lines; *at && strcmp(at, "\n") != 0; at++)
        text_add_bytes(text, *at == '\n' ? " " : at, 1);
}

struct grade grade_of(const json_t *record)
{
    struct grade grade = {.max = FULL_MARKS};
    const json_t *tests = json_object_get(json_object_get(record, "run"), "tests");
    if (!tests) {
        add_on_one_line(&grade.status, store_text(record, "problem"));
        grade.our_fault = text_starts_with(text_string(&grade.status), NO_RESULT);
        return grade;
    }

    long not_run = 0;
    const char *reason = NULL;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        const long points = store_number(test, "points");
        if (strcmp(store_text(test, "outcome"), "passed") == 0) {
            grade.score += points;
        } else if (strcmp(store_text(test, "outcome"), "not run") == 0 && points > 0) {
            not_run += points;
            reason = reason ? reason : store_text(test, "cause");
        }
    }
    grade.graded = !reason;
    grade.our_fault = !grade.graded;
    if (reason) {
        text_printf(&grade.status, "%ld points not run: ", not_run);
        add_on_one_line(&grade.status, reason);
    } else {
        text_add(&grade.status, "graded");
    }
    return grade;
}

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
static void add_cell(struct text *sheet, const char *value, const char *after)
{
    const char first = value[strspn(value, " \t\n")];
    char *inert = text_format("%s%s", first && strchr("=+-@", first) ? "'" : "", value);
    if (strpbrk(inert, ",;\"\t\n")) {
        const size_t size = csv_write(NULL, 0, inert, strlen(inert));
        char *quoted = resize_array(NULL, size, 1);
        csv_write(quoted, size, inert, strlen(inert));
        text_add_bytes(sheet, quoted, size);
        free(quoted);
    } else {
        text_add(sheet, inert);
    }
    text_add(sheet, after);
    free(inert);
}

void grade_write_csv(const char *out, const json_t *records)
{
    struct text sheet = {0};
    text_add(&sheet, "student,lab,score,max,status\n");
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        struct grade grade = grade_of(record);
        add_cell(&sheet, store_text(record, "student"), ",");
        add_cell(&sheet, store_text(record, "lab"), ",");
        if (grade.graded)
            text_printf(&sheet, "%ld", grade.score);
        text_printf(&sheet, ",%ld,", grade.max);
        add_cell(&sheet, text_string(&grade.status), "\n");
        text_free(&grade.status);
    }
    char *path = text_format("%s/grades.csv", out);
    files_write(path, &sheet);
    free(path);
    text_free(&sheet);
}
