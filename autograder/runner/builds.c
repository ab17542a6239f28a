/* Reads the student's files as they were taken, and the logs that attempt.sh left. */
#include "builds.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A checker's compile step exits with REFUSED to say that it cannot judge the file. */
enum {
    MOST_LINES = 24,
    NOT_TRIED = -1,
    REFUSED = 3,
    CANNOT_EXECUTE = 126,
    NOT_FOUND = 127,
    KILLED = 137
};

struct step {
    long status; /* NOT_TRIED if there is no log. */
    struct text said;
};

/* The student knows a file by its name, not by where the build keeps a copy. */
static void add_without(struct text *text, const char *string, const char *folder)
{
    for (const char *found; (found = strstr(string, folder)); string = found + strlen(folder))
        text_add_bytes(text, string, (size_t)(found - string));
    text_add(text, string);
}

static struct step read_step(const struct setup *setup, const char *output)
{
    char *path = text_format("%s.log", output);
    char *folder = text_format("%s/student/", setup->build);
    struct text log = {0};
    struct step step = {.status = NOT_TRIED};
    if (text_add_file(&log, path) && log.length > 0) {
        char *rest;
        step.status = strtol(log.bytes, &rest, 10);
        add_without(&step.said, rest + (*rest == '\n'), folder);
    }
    text_free(&log);
    free(folder);
    free(path);
    return step;
}

static struct step read_compile(const struct setup *setup, const char *checker, const char *file)
{
    char *object =
        text_format("%s/checked/%s/%.*s.o", setup->build, checker, (int)strcspn(file, "."), file);
    const struct step step = read_step(setup, object);
    free(object);
    return step;
}

static bool read_students_file(struct text *text, const struct setup *setup, const char *file)
{
    char *path = text_format("%s/student/%s", setup->build, file);
    const bool found = text_add_file(text, path);
    free(path);
    return found;
}

static void blame(struct outcome *outcome, const char *what, const char *verb, struct step *step)
{
    if (step->status == NOT_TRIED || step->status == NOT_FOUND || step->status == CANNOT_EXECUTE) {
        outcome->status = STATUS_NOT_RUN;
        text_printf(&outcome->cause, "A build tool did not start. `make doctor` says which.\n");
    } else if (step->status == REFUSED) {
        text_printf(&outcome->cause, "%s cannot be tested as it is:\n", what);
    } else if (step->status == KILLED) {
        text_printf(&outcome->cause, "%s took too long to %s.\n", what, verb);
    } else {
        text_printf(&outcome->cause, "%s does not %s:\n", what, verb);
    }
    text_add_lines(&outcome->cause, "  ", text_string(&step->said), MOST_LINES);
}

static void check_file(const struct setup *setup, const struct test *test, const char *file,
                       struct outcome *outcome)
{
    struct text source = {0};
    if (!read_students_file(&source, setup, file)) {
        text_printf(&outcome->cause, "%s is missing.\n", file);
    } else {
        /* A header is not compiled by itself, nor CUDA for a checker of plain C. */
        struct step compile = read_compile(setup, test->checker, file);
        if (compile.status > 0)
            blame(outcome, file, "compile", &compile);
        text_free(&compile.said);
    }
    text_free(&source);
}

bool builds_check(const struct setup *setup, const struct test *test, struct outcome *outcome)
{
    *outcome = (struct outcome){.status = STATUS_NOT_RUN, .seed = NO_SEED};
    char *reason = text_format("%s/%s.absent", setup->harness, test->checker);
    const bool absent = text_add_file(&outcome->cause, reason);
    free(reason);
    if (absent || access(test->program, F_OK) == 0)
        return !absent;

    *outcome = (struct outcome){.status = STATUS_FAILED, .seed = NO_SEED, .unbuilt = true};
    for (char **file = setup->files; *file; file++)
        check_file(setup, test, *file, outcome);
    if (outcome->cause.length == 0) {
        struct step link = read_step(setup, test->program);
        blame(outcome, "Your code compiles, but", "link with the tests", &link);
        text_add(&outcome->cause, "Define every function of the header, without `static`, and "
                                  "define no main.\n");
        text_free(&link.said);
    }
    return false;
}

void builds_add_warnings(struct text *text, const struct setup *setup,
                         const struct catalog *catalog)
{
    for (char **file = setup->files; *file; file++) {
        /* Each checker compiles the file in its own way. The one with most to say is shown. */
        struct text longest = {0};
        for (size_t i = 0; i < catalog->count; i++) {
            struct step compile = read_compile(setup, catalog->tests[i].checker, *file);
            const bool is_longer = compile.status == 0 && compile.said.length > longest.length;
            text_free(is_longer ? &longest : &compile.said);
            longest = is_longer ? compile.said : longest;
        }
        text_add_lines(text, "", text_string(&longest), MOST_LINES);
        text_free(&longest);
    }
}

bool builds_add_todo(struct text *text, const struct setup *setup, long task)
{
    char *mark = text_format("TODO(task %ld)", task);
    bool found = false;
    for (char **file = setup->files; *file && !found; file++) {
        struct text source = {0};
        read_students_file(&source, setup, *file);
        const char *todo = strstr(text_string(&source), mark);
        if (todo) {
            int line = 1;
            for (const char *at = text_string(&source); at < todo; at++)
                line += *at == '\n';
            text_printf(text, "%s:%d", *file, line);
            found = true;
        }
        text_free(&source);
    }
    free(mark);
    return found;
}
