/* labkit grade */
#include "batch.h"
#include "course.h"
#include "grade.h"
#include "options.h"
#include "page.h"
#include "timing.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_JOBS = 1024
};

static struct names choose_labs(const struct options *options, const struct kit *kit,
                                const struct course *course)
{
    struct names labs = {0};
    if (options->week) {
        const struct week *week = &course->weeks[course_find_week(course, options->week)];
        for (size_t i = 0; i < week->labs.count; i++)
            names_add(&labs, "%s", week->labs.items[i]);
    } else if (names_hold(&kit->labs, options->lab)) {
        names_add(&labs, "%s", options->lab);
    } else {
        struct text known = {0};
        kit_add_lab_names(&known, kit);
        errx(2, "there is no lab \"%s\"; the kit has %s", options->lab, text_string(&known));
    }
    return labs;
}

/* A loose file is listed too, so that the TA sees it was not graded. */
static struct names list_students(const char *submissions, const char *out)
{
    struct names entries = {0};
    if (!files_list(&entries, submissions))
        err(2, "%s must be a folder that holds a folder for each student", submissions);
    char *resolved_out = realpath(out, NULL);
    struct names students = {0};
    bool any_folder = false;
    for (size_t i = 0; i < entries.count; i++) {
        char *path = text_format("%s/%s", submissions, entries.items[i]);
        const bool is_out = resolved_out && strcmp(path, resolved_out) == 0;
        if (!is_out && strcmp(entries.items[i], "__MACOSX") != 0) {
            names_add(&students, "%s", entries.items[i]);
            any_folder |= files_is_folder(path);
        }
        free(path);
    }
    if (!any_folder)
        errx(2, "%s holds no folders; it should hold one for each student", submissions);
    if (resolved_out && strcmp(resolved_out, submissions) == 0)
        errx(2, "--out must not be the folder of hand-ins itself");
    free(resolved_out);
    names_free(&entries);
    return students;
}

/* Returns the exit status. */
static int write_reports(const char *out, const struct course *course)
{
    json_t *records = store_load(out);
    grade_write_csv(out, records);
    page_write(out, course->name, records);

    size_t graded = 0;
    bool our_fault = false;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        struct grade grade = grade_of(record);
        if (!grade.graded)
            printf("%s, %s: %s\n", store_text(record, "student"), store_text(record, "lab"),
                   text_string(&grade.status));
        graded += grade.graded;
        our_fault |= grade.our_fault;
        text_free(&grade.status);
    }
    printf("%zu graded, %zu not graded.\nGrades: %s/grades.csv\nReport: %s/index.html\n", graded,
           json_array_size(records) - graded, out, out);
    json_decref(records);
    return our_fault ? 1 : 0;
}

static int grade(const struct options *options)
{
    if (options->operand_count != 1 || !options->out || !options->lab == !options->week)
        errx(2, "give one folder of hand-ins, --out, and either --lab or --week\n%s",
             grade_command.usage);
    long jobs = timing_cores();
    if (options->jobs && !text_to_number(options->jobs, 1, MOST_JOBS, &jobs))
        errx(2, "-j %s: give a whole number from 1 to %d", options->jobs, MOST_JOBS);

    struct kit kit = kit_open(options->kit);
    struct course course = course_read(options->course, &kit);
    struct names labs = choose_labs(options, &kit, &course);
    char *submissions = files_resolve(options->operands[0], "the folder of hand-ins");
    struct names students = list_students(submissions, options->out);
    store_lock(options->out);
    json_decref(store_load(options->out)); /* A newer labkit's results are not to be overwritten. */
    char *out = files_resolve(options->out, "--out");

    struct names secrets = {0};
    names_add(&secrets, "%s", kit.root);
    names_add(&secrets, "%s", submissions);
    names_add(&secrets, "%s", out);
    batch_catch_interrupts();
    struct sandbox sandbox = sandbox_open(secrets, options->allow_weak_isolation);
    const struct batch batch = {&kit, &sandbox, submissions, &students, out, jobs};
    bool finished = true;
    for (size_t i = 0; i < labs.count && finished; i++)
        finished = batch_run(&batch, labs.items[i]);
    sandbox_close(&sandbox);
    const int status = finished ? write_reports(options->out, &course) : 2;

    free(out);
    names_free(&students);
    free(submissions);
    names_free(&labs);
    course_free(&course);
    kit_free(&kit);
    return status;
}

const struct command grade_command = {
    "grade", "grade a class",
    "Usage: labkit grade SUBMISSIONS (--lab NAME | --week N) --out DIR [OPTION]...\n"
    "\n"
    "SUBMISSIONS holds a folder for each student. Writes DIR/grades.csv, DIR/index.html and a\n"
    "result file for each student and lab. Earlier results in DIR are kept.\n"
    "\n"
    "  -j, --jobs N              grade N students at once (default: one for each core)\n"
    "  --kit DIR                 the kit (default: the one that this program belongs to)\n"
    "  --course FILE             the course (default: the kit's handouts/course.ini)\n"
    "  --allow-weak-isolation    go on if bubblewrap cannot start; only for code you trust\n"
    "\n"
    "Exits 0 when done, 1 if this machine could not grade some hand-in, and 2 on an error.\n",
    " lab week out jobs kit course allow-weak-isolation ", grade};
