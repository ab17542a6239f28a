/* Reads the runner's command line and make's variables. */
#include "options.h"

#include "lib/text.h"
#include "timing.h"

#include <err.h>
#include <getopt.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_TIMEOUT = 10,
    MAX_TIMEOUT = 86400,
    MAX_DEFAULT_JOBS = 8,
    MAX_JOBS = 256
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static long number_variable(const char *name, long least, long most, long otherwise)
{
    const char *value = variable(name);
    long number = otherwise;
    if (value && !text_to_number(value, least, most, &number))
        errx(2, "%s=%s: give a whole number from %ld to %ld", name, value, least, most);
    return number;
}

struct options options_read(int argc, char **argv)
{
    static const struct option known[] = {{"lab", required_argument, NULL, 0},
                                          {"build", required_argument, NULL, 0},
                                          {"harness", required_argument, NULL, 0},
                                          {"result", required_argument, NULL, 0},
                                          {"checker", required_argument, NULL, 0},
                                          {"target", required_argument, NULL, 0},
                                          {"files", required_argument, NULL, 0},
                                          {"points", required_argument, NULL, 0},
                                          {"viewer", required_argument, NULL, 0},
                                          {"drawn", required_argument, NULL, 0},
                                          {0}};
    struct options options = {.target = "test"};
    const char *files = NULL;
    const char *drawn = "";
    const char **const values[] = {
        &options.lab,    &options.build, &options.harness, &options.result, &options.checker,
        &options.target, &files,         &options.points,  &options.viewer, &drawn};
    int index;
    int found;
    while ((found = getopt_long(argc, argv, "+", known, &index)) == 0)
        *values[index] = optarg;
    if (found != -1 || !options.lab || !options.build || !options.harness || !files ||
        optind >= argc)
        errx(2, "this program is started by a lab's Makefile; try `make help` in a lab");

    names_split(&options.files, files, " ");
    names_split(&options.drawn, drawn, " ");
    options.unseen = variable("LABKIT_COURSE_SEED");
    options.command = argv[optind];
    options.test_files = argv + optind + 1;
    options.only = variable("ONLY");
    options.grading = options.result && variable("LABKIT_GRADING");
    options.seed_file = variable("LABKIT_SEED_FILE");
    const char *skipped = variable("LABKIT_SKIP");
    names_split(&options.skipped, skipped ? skipped : "", " ");
    options.seed = number_variable("SEED", 0, INT32_MAX, NO_SEED);
    options.timeout = number_variable("TIMEOUT", 1, MAX_TIMEOUT, DEFAULT_TIMEOUT);
    const int cores = timing_cores();
    options.jobs =
        number_variable("JOBS", 1, MAX_JOBS, cores < MAX_DEFAULT_JOBS ? cores : MAX_DEFAULT_JOBS);
    return options;
}

static bool is_wanted(const struct test *test, const struct options *options)
{
    if ((options->checker && strcmp(test->checker, options->checker) != 0) ||
        (!test->hidden && names_hold(&options->skipped, test->name)))
        return false;
    if (options->only)
        return strcmp(test->name, options->only) == 0;
    return options->checker || !test->scenario;
}

void options_select(const struct options *options, struct catalog *catalog)
{
    size_t kept = 0;
    for (size_t i = 0; i < catalog->count; i++)
        if (is_wanted(&catalog->tests[i], options))
            catalog->tests[kept++] = catalog->tests[i];
    if (kept > 0) {
        catalog->count = kept;
        return;
    }

    fprintf(stderr, "make %s has no test called \"%s\". It has:\n", options->target,
            options->only ? options->only : "");
    for (size_t i = 0; i < catalog->count; i++)
        if (!options->checker || strcmp(catalog->tests[i].checker, options->checker) == 0)
            fprintf(stderr, "  %s\n", catalog->tests[i].name);
    exit(2);
}

char *options_program(const struct options *options, const struct test *test)
{
    const char *file = basename(test->file);
    return text_format("%s/checked/%s/%.*s", options->build, test->checker,
                       (int)(strrchr(file, '.') - file), file);
}
