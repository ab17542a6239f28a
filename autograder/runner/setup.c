/* Reads the runner's command line and make's variables. */
#include "setup.h"

#include "support/text.h"
#include "timing.h"

#include <err.h>
#include <getopt.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_TIMEOUT = 10,
    LONGEST_TIMEOUT = 86400,
    MOST_DEFAULT_JOBS = 8,
    MOST_JOBS = 256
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

static char **split_words(char *words)
{
    char **list = resize_array(NULL, strlen(words) + 1, sizeof *list);
    size_t count = 0;
    char *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        list[count++] = word;
    list[count] = NULL;
    return list;
}

struct setup setup_read(int argc, char **argv)
{
    static const struct option options[] = {
        {"lab", required_argument, NULL, 0},     {"build", required_argument, NULL, 0},
        {"harness", required_argument, NULL, 0}, {"result", required_argument, NULL, 0},
        {"checker", required_argument, NULL, 0}, {"target", required_argument, NULL, 0},
        {"files", required_argument, NULL, 0},   {0}};
    struct setup setup = {.target = "test"};
    const char *files = NULL;
    const char **const values[] = {&setup.lab,     &setup.build,  &setup.harness, &setup.result,
                                   &setup.checker, &setup.target, &files};
    int index;
    int found;
    while ((found = getopt_long(argc, argv, "+", options, &index)) == 0)
        *values[index] = optarg;
    if (found != -1 || !setup.lab || !setup.build || !setup.harness || !files || optind >= argc)
        errx(2, "this program is started by a lab's Makefile; try `make help` in a lab");

    setup.files = split_words(text_format("%s", files));
    setup.command = argv[optind];
    setup.test_files = argv + optind + 1;
    setup.only = variable("ONLY");
    setup.grading = setup.result && variable("LABKIT_GRADING");
    const char *skipped = variable("LABKIT_SKIP");
    setup.skipped = split_words(text_format("%s", skipped ? skipped : ""));
    setup.seed = number_variable("SEED", 0, INT32_MAX, NO_SEED);
    setup.timeout = number_variable("TIMEOUT", 1, LONGEST_TIMEOUT, DEFAULT_TIMEOUT);
    const int cores = timing_cores();
    setup.jobs = number_variable("JOBS", 1, MOST_JOBS,
                                 cores < MOST_DEFAULT_JOBS ? cores : MOST_DEFAULT_JOBS);
    return setup;
}
