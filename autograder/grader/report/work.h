/* One student's work on one lab, as the pages and `labkit show` read it. */
#ifndef LABKIT_WORK_H
#define LABKIT_WORK_H

#include "grader/marks/class_grades.h"
#include "grader/store/runs.h"
#include "grader/store/store.h"

struct work {
    const struct class_grades *grades;
    const struct lab_grades *lab;
    const struct student_grade *entry;
    json_t *record;
};

struct work work_open(const struct class_grades *grades, const struct lab_grades *lab,
                      const struct student_grade *entry);
void work_close(struct work *work);

/* NULL if there is none. A hidden run that cannot move the grade counts as none. */
const json_t *work_run(const struct work *work, enum suite suite);

/* Whether one of its tests can move the grade. */
bool work_counts(const struct work *work, enum suite suite, const json_t *test);

/* The folder of the kept files, from the output folder; or NULL if none were kept. */
const char *work_folder(const struct work *work);

/* What make printed when the benchmark failed, or "". */
const char *work_benchmark_log(const struct work *work);

/* The points that a test has earned. */
long work_earned(const json_t *test);

/* Whether the test is of a stretch task that was not started. Such a task is shown as one line, in
 * place of its first test. */
bool work_not_started(const json_t *test);
bool work_is_first_of_task(const json_t *run, const json_t *test);

/* Adds what a test was trying, and why it did not pass, as whole lines. */
void work_add_cause(struct text *text, const json_t *test);

/* A line such as "line 4: extension, 2 days: the reason" for each decision about it. */
struct names work_decisions(const struct work *work);

#endif
