/* labkit check: hands a program to the check.sh of one of the kit's checkers. */
#include "kit.h"
#include "options.h"

#include <err.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    USUAL_SCHEDULES = 2000
};

static int check(const struct options *options)
{
    if (options->operand_count < 2)
        errx(2, "give a checker and a file\n%s", check_command.usage);
    const char *checker = options->operands[0];
    const char *file = options->operands[1];
    long schedules = USUAL_SCHEDULES;
    long seed;
    if (options->schedules && !text_to_number(options->schedules, 1, INT32_MAX, &schedules))
        errx(2, "--schedules %s: give a whole number, 1 or more", options->schedules);
    if (options->seed && !text_to_number(options->seed, 0, INT32_MAX, &seed))
        errx(2, "--seed %s: give a whole number", options->seed);

    struct kit kit = kit_open(options->kit);
    char *script = text_format("%s/autograder/checkers/%s/check.sh", kit.root, checker);
    if (strchr(checker, '/') || access(script, F_OK) != 0)
        errx(2, "there is no checker \"%s\"\n%s", checker, check_command.usage);
    if (access(file, R_OK) != 0)
        err(2, "cannot read %s", file);
    if (files_is_folder(file))
        errx(2, "%s is a folder; give one C file", file);

    /* What follows the options in a command that replays this run. */
    struct text replay = {0};
    text_add(&replay, options->operand_count > 2 || file[0] == '-' ? "--" : "");
    for (char **word = options->operands + 1; *word; word++) {
        text_add(&replay, replay.length > 0 ? " " : "");
        text_add_shell_word(&replay, *word);
    }

    struct names command = {0};
    names_add(&command, "sh");
    names_add(&command, "%s", script);
    names_add(&command, "%s", kit.root);
    names_add(&command, "%ld", schedules);
    names_add(&command, "%s", options->seed ? options->seed : "");
    names_add(&command, "%s", replay.bytes);
    for (char **word = options->operands + 1; *word; word++)
        names_add(&command, "%s", *word);
    execvp(command.items[0], command.items);
    err(2, "cannot start %s", command.items[0]);
}

const struct command check_command = {
    "check", "run a checker on any program that has a main",
    "Usage: labkit check threads [OPTION]... FILE.c [-- ARGUMENT...]\n"
    "\n"
    "Runs a pthreads program under many schedules, looking for data races, deadlocks, livelocks\n"
    "and misused locks. A failed assert or an exit status other than 0 is a fault too. The "
    "program\n"
    "runs once for each schedule, as you and with no sandbox, and its standard input is empty.\n"
    "\n"
    "  --schedules N    how many to try (default: 2000)\n"
    "  --seed N         run schedule N alone\n"
    "  --kit DIR        the kit (default: the one that this program belongs to)\n"
    "\n"
    "CC chooses the compiler. Exits 0 if clean, 1 if it found a fault, 2 if it could not check.\n",
    " kit schedules seed ", check};
