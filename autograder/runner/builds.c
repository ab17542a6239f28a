/* Reads the student's files as they were taken, and what the compile driver left. */
#include "builds.h"

#include "lib/build_log.h"
#include "shortages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_LINES = 24
};

struct step {
    enum build_status status;
    struct text said;
};

/* The student knows a file by its name, not by where the build keeps a copy. */
static void add_without(struct text *text, const char *string, const char *folder)
{
    for (const char *found; (found = strstr(string, folder)); string = found + strlen(folder))
        text_add_bytes(text, string, (size_t)(found - string));
    text_add(text, string);
}

static struct step read_step(const struct options *options, const char *output)
{
    char *path = text_format("%s.log", output);
    char *folder = text_format("%s/student/", options->build);
    struct text log = {0};
    struct step step = {.status = BUILD_NOT_TRIED};
    if (text_add_file(&log, path) && log.length > 0) {
        char *rest;
        step.status = (enum build_status)strtol(log.bytes, &rest, 10);
        struct text said = {0};
        add_without(&said, rest + (*rest == '\n'), folder);
        add_without(&step.said, text_string(&said), RENAMED);
        text_free(&said);
    }
    text_free(&log);
    free(folder);
    free(path);
    return step;
}

static struct step read_compile(const struct options *options, const char *checker,
                                const char *file)
{
    char *object =
        text_format("%s/checked/%s/%.*s.o", options->build, checker, (int)strcspn(file, "."), file);
    const struct step step = read_step(options, object);
    free(object);
    return step;
}

bool builds_add_source(struct text *text, const struct options *options, const char *file)
{
    char *path = text_format("%s/student/%s", options->build, file);
    const bool found = text_add_file(text, path);
    free(path);
    return found;
}

/* These are errors under every compiler, though some call them warnings unless told otherwise. */
static void add_advice(struct text *cause, const char *said)
{
    static const char *const advice[][2] = {
        {"implicit-function-declaration]",
         "A function must be declared before it is called. Add the #include that its manual page "
         "names,\nor define it further up."},
        {"implicit-int]", "Give every function, parameter and variable a type."},
        {"int-conversion]", "A pointer and an integer are mixed up. Is a * or an & missing?"},
        {"pointer-types]", "A pointer has the wrong type. A thread's function, for one, must be "
                           "void *name(void *argument)."}};
    for (size_t i = 0; i < sizeof advice / sizeof *advice; i++)
        if (strstr(said, advice[i][0]))
            text_printf(cause, "%s\n", advice[i][1]);
}

static void blame(struct text *cause, const char *what, const char *verb, const struct step *step)
{
    if (step->status == BUILD_REFUSED)
        text_printf(cause, "%s cannot be tested as it is:\n", what);
    else if (step->status == BUILD_OVER_LIMIT)
        text_printf(cause, "%s takes too much time or memory to %s:\n", what, verb);
    else
        text_printf(cause, "%s does not %s:\n", what, verb);
    text_add_lines(cause, "  ", text_string(&step->said), MAX_LINES);
    add_advice(cause, text_string(&step->said));
}

static void blame_machine(struct text *cause, const char *verb, const char *what,
                          const struct step *step)
{
    const struct shortage *shortage = shortage_quoted_in(text_string(&step->said));
    text_printf(cause, "This machine could not %s %s, and found no error in it:\n", verb, what);
    text_add_lines(cause, "  ", text_string(&step->said), MAX_LINES);
    text_printf(cause, "%s\n",
                shortage
                    ? shortage->remedy
                    : "If a tool was killed, memory may be short. Otherwise: make clean doctor");
}

/* Adds to `ours` what is the machine's doing, and to `theirs` what is the student's. */
static void check_file(const struct options *options, const struct test *test, const char *file,
                       struct text *ours, struct text *theirs)
{
    /* A header is not compiled by itself, nor CUDA for a checker of plain C. */
    struct step compile = read_compile(options, test->checker, file);
    struct text source = {0};
    if (!builds_add_source(&source, options, file))
        text_printf(theirs, "%s is missing.\n", file);
    else if (compile.status == BUILD_BROKEN && ours->length == 0)
        blame_machine(ours, "compile", file, &compile);
    else if (compile.status > BUILD_DONE)
        blame(theirs, file, "compile", &compile);
    text_free(&source);
    text_free(&compile.said);
}

static void explain_no_program(const struct options *options, const struct test *test,
                               const char *program, struct outcome *outcome)
{
    struct text *ours = &outcome->cause.text;
    struct text theirs = {0};
    for (size_t i = 0; i < options->files.count; i++)
        check_file(options, test, options->files.items[i], ours, &theirs);
    struct step link = read_step(options, program);
    if (ours->length == 0 && link.status != BUILD_REJECTED && link.status != BUILD_OVER_LIMIT)
        blame_machine(ours, "link", "your code", &link);
    if (ours->length == 0 && theirs.length == 0) {
        blame(&theirs, "Your code compiles, but", "link with the tests", &link);
        text_add(&theirs, "Define every function of the header, once, and without `static`.\n");
    }
    if (ours->length == 0) {
        outcome->status = STATUS_FAILED;
        outcome->cause.kind = FINDING_BUILD;
        text_add(&outcome->cause.text, theirs.bytes);
    }
    text_free(&theirs);
    text_free(&link.said);
}

bool builds_check(const struct options *options, const struct test *test, struct outcome *outcome)
{
    *outcome = OUTCOME_NOT_RUN;
    char *reason = text_format("%s/%s.absent", options->harness, test->checker);
    char *program = options_program(options, test);
    const bool absent = text_add_file(&outcome->cause.text, reason);
    outcome->unbuilt = !absent && access(program, F_OK) != 0;
    if (outcome->unbuilt)
        explain_no_program(options, test, program, outcome);
    free(program);
    free(reason);
    return !absent && !outcome->unbuilt;
}

bool builds_has_failed(const struct options *options, const struct catalog *catalog,
                       const char *file)
{
    bool has_failed = false;
    for (size_t i = 0; i < catalog->count && !has_failed; i++) {
        struct step compile = read_compile(options, catalog->tests[i].checker, file);
        has_failed = compile.status > BUILD_DONE;
        text_free(&compile.said);
    }
    return has_failed;
}

/* The first line of NEEDS_FILE that starts in one of those ways, for the caller to free. */
static char *find_need(const struct options *options, const char *checker,
                       const char *const *starts)
{
    char *path = text_format("%s/checked/%s/" NEEDS_FILE, options->build, checker);
    struct text needs = {0};
    text_add(&needs, "\n");
    text_add_file(&needs, path);
    const char *found = NULL;
    while (*starts && !found)
        found = strstr(needs.bytes, *starts++);
    char *line = found ? text_format("%.*s", (int)strcspn(found + 1, "\n"), found + 1) : NULL;
    text_free(&needs);
    free(path);
    return line;
}

bool builds_sends_signals(const struct options *options, const struct test *test)
{
    char *call = find_need(options, test->checker,
                           (const char *const[]){"\nkill", "\nraise\n", "\npthread_kill\n",
                                                 "\ntgkill\n", "\nsigqueue\n", NULL});
    const bool sends = call != NULL;
    free(call);
    return sends;
}

void builds_add_suspicion(struct text *text, const struct options *options,
                          const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count && text->length == 0; i++) {
        char *name =
            find_need(options, catalog->tests[i].checker,
                      (const char *const[]){"\n!channel_", "\n!harness_", "\n!check_", NULL});
        if (name)
            text_printf(text, "it tries to use %s, which belongs to the test harness", name + 1);
        free(name);
    }
}

void builds_add_warnings(struct text *text, const struct options *options,
                         const struct catalog *catalog)
{
    for (char **file = options->files.items; file && *file; file++) {
        /* Each checker compiles the file in its own way. The one with most to say is shown. */
        struct text longest = {0};
        for (size_t i = 0; i < catalog->count; i++) {
            struct step compile = read_compile(options, catalog->tests[i].checker, *file);
            const bool is_longer =
                compile.status == BUILD_DONE && compile.said.length > longest.length;
            text_free(is_longer ? &longest : &compile.said);
            longest = is_longer ? compile.said : longest;
        }
        text_add_lines(text, "", text_string(&longest), MAX_LINES);
        text_free(&longest);
    }
}

bool builds_add_todo(struct text *text, const struct options *options, long task)
{
    char *mark = text_format("TODO(task %ld)", task);
    bool found = false;
    for (char **file = options->files.items; file && *file && !found; file++) {
        struct text source = {0};
        builds_add_source(&source, options, *file);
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
