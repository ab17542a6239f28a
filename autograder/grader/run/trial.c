/* One suite, run once. All that comes back was within reach of the student's code, and is checked.
 */
#include "trial.h"

#include "runner/result.h"
#include "stage.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_RUN = 16 << 20,
    LARGEST_TABLE = 1 << 16,
    MOST_TABLES = 32,
    LOG_LINES = 60
};

static bool is_sound_run(const json_t *run, const char *lab)
{
    const json_t *tests = json_object_get(run, "tests");
    long total = 0;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const long points = member_number(json_array_get(tests, i), "points");
        if (points < 0 || points > FULL_MARKS)
            return false;
        total += json_object_get(json_array_get(tests, i), "extra") ? 0 : points;
    }
    return member_number(run, "format") == RESULT_FORMAT && total == FULL_MARKS &&
           member_is(run, "lab", lab);
}

static json_t *read_run(const char *job, const char *lab)
{
    char *path = text_format("%s/result.json", job);
    struct text contents = {0};
    json_t *run = files_read_plain(&contents, path, LARGEST_RUN)
                      ? json_loadb(text_string(&contents), contents.length, 0, NULL)
                      : NULL;
    text_free(&contents);
    free(path);
    if (is_sound_run(run, lab))
        return run;
    json_decref(run);
    return NULL;
}

/* As common/table.c writes it. Gives an array of numbers for each heading. */
static json_t *read_table(char *text)
{
    json_t *table = json_object();
    json_t *columns = json_array();
    char *rows = text;
    for (char *headings = strsep(&rows, "\n"), *heading; (heading = strsep(&headings, ","));) {
        json_t *column = json_array();
        json_object_set(table, heading, column);
        json_array_append_new(columns, column);
    }
    for (char *row; (row = strsep(&rows, "\n")) && *row;) {
        for (size_t i = 0; i < json_array_size(columns); i++) {
            const char *cell = strsep(&row, ",");
            const double value = cell ? strtod(cell, NULL) : 0;
            json_array_append_new(json_array_get(columns, i),
                                  json_real(isfinite(value) ? value : 0));
        }
    }
    json_decref(columns);
    return table;
}

static json_t *read_tables(const char *job)
{
    json_t *tables = json_object();
    char *folder = text_format("%s/bench", job);
    struct stat status;
    struct names files = {0};
    if (lstat(folder, &status) == 0 && S_ISDIR(status.st_mode))
        files_list(&files, folder);
    for (size_t i = 0; i < files.count && json_object_size(tables) < MOST_TABLES; i++) {
        char *name = files.items[i];
        char *path = text_format("%s/%s", folder, name);
        struct text contents = {0};
        if (text_ends_with(name, ".csv") && files_read_plain(&contents, path, LARGEST_TABLE) &&
            contents.length > 0) {
            name[strlen(name) - strlen(".csv")] = '\0';
            json_object_set_new(tables, name, read_table(contents.bytes));
        }
        text_free(&contents);
        free(path);
    }
    names_free(&files);
    free(folder);
    return tables;
}

static void copy_sources(const struct plan *plan, const char *sources, const char *job)
{
    char *handin = text_format("%s/handin", job);
    files_make_folder(handin);
    for (size_t i = 0; i < plan->manifest.student_files.count; i++) {
        char *from = text_format("%s/%s", sources, plan->manifest.student_files.items[i]);
        char *to = text_format("%s/%s", handin, plan->manifest.student_files.items[i]);
        if (access(from, F_OK) == 0)
            files_copy(from, to);
        free(to);
        free(from);
    }
    free(handin);
}

static struct trial run(const struct sandbox *sandbox, const struct plan *plan, enum suite suite,
                        const char *sources, long bench_seconds)
{
    char *name = text_format("job-%d", getpid());
    char *job = text_format("%s/%s", sandbox->scratch, name);
    if (mkdir(job, 0700) != 0)
        err(2, "cannot make the folder %s", job);
    copy_sources(plan, sources, job);

    struct names arguments = {0};
    struct errand errand = stage_errand(plan, suite, &arguments);
    errand.writable = name;
    errand.bench_seconds = bench_seconds;
    names_add(&arguments, "%s", suite == SUITE_TIMED ? "bench-tables" : "test");
    names_add(&arguments, "-j1");
    names_add(&arguments, "JOBS=1");
    names_add(&arguments, "FROM=../../../%s/handin", name);
    names_add(&arguments, "BUILD=../../../%s", name);
    struct text output = {0};
    const enum process_end end = sandbox_make(sandbox, &errand, &output);

    struct trial trial = {.stopped = end == PROCESS_STOPPED};
    if (!trial.stopped)
        trial.outcome = suite != SUITE_TIMED       ? read_run(job, plan->lab)
                        : end == PROCESS_SUCCEEDED ? read_tables(job)
                                                   : NULL;
    text_add_lines(&trial.log, "", text_string(&output), LOG_LINES);
    files_remove(job);
    text_free(&output);
    names_free(&arguments);
    free(job);
    free(name);
    return trial;
}

struct trial trial_run(const struct sandbox *sandbox, const struct plan *plan, enum suite suite,
                       const char *sources)
{
    return run(sandbox, plan, suite, sources, 0);
}

struct trial trial_time(const struct sandbox *sandbox, const struct plan *plan, const char *sources,
                        long seconds)
{
    return run(sandbox, plan, SUITE_TIMED, sources, seconds);
}

void trial_free(struct trial *trial)
{
    json_decref(trial->outcome);
    text_free(&trial->log);
}

bool trial_add_not_run(struct text *text, const json_t *run)
{
    const json_t *tests = json_object_get(run, "tests");
    long points = 0;
    const char *reason = NULL;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        if (member_is(test, "outcome", "not run") && member_number(test, "points") > 0) {
            points += member_number(test, "points");
            reason = reason ? reason : member_text(test, "cause");
        }
    }
    if (reason)
        text_printf(text, "%ld points not run: %s", points, reason);
    return reason;
}
