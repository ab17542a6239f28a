/* labkit check: hands a program to the check.sh of one of the kit's checkers. */
#include "checkers/mpi/protocol.h"
#include "commands.h"
#include "grader/base/kit.h"

#include <err.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* An option of some checkers, and the variable in which their scripts find it. */
struct setting {
    const char *checkers; /* As in "threads or mpi". */
    const char *option;
    const char *variable;
    const char *value;
};

static void pass_on(const struct setting *setting, const char *checker)
{
    if (setting->value && !strstr(setting->checkers, checker))
        errx(2, "%s is for `labkit check %s`", setting->option, setting->checkers);
    setenv(setting->variable, setting->value ? setting->value : "", 1);
}

static bool are_one_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static void pass_options(const struct options *options, const char *checker, const char *file)
{
    long number;
    if (options->schedules && !text_to_number(options->schedules, 1, INT32_MAX, &number))
        errx(2, "--schedules %s: give a whole number, 1 or more", options->schedules);
    if (options->seed && !text_to_number(options->seed, 0, INT32_MAX, &number))
        errx(2, "--seed %s: give a whole number", options->seed);
    if (options->ranks && !text_to_number(options->ranks, 1, MOST_RANKS, &number))
        errx(2, "-n %s: give a whole number from 1 to %d", options->ranks, MOST_RANKS);
    if (options->counts &&
        (are_one_file(options->counts, file) || text_ends_with(options->counts, ".cu")))
        errx(2, "--counts %s would overwrite source code; name a CSV file", options->counts);

    const struct setting settings[] = {
        {"threads", "--schedules", "LABKIT_SCHEDULES", options->schedules},
        {"threads or mpi", "--seed", "LABKIT_SEED", options->seed},
        {"mpi", "-n", "LABKIT_RANKS", options->ranks},
        {"cuda", "--counts", "LABKIT_COUNTS", options->counts}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        pass_on(&settings[i], checker);

    /* What follows the options in a command that replays this run. */
    struct text replay = {0};
    text_add(&replay, options->operand_count > 2 || file[0] == '-' ? "--" : "");
    for (char **word = options->operands + 1; *word; word++) {
        text_add(&replay, replay.length > 0 ? " " : "");
        text_add_shell_word(&replay, *word);
    }
    setenv("LABKIT_REPLAY", replay.bytes, 1);
    text_free(&replay);
}

static int check(const struct options *options)
{
    if (options->operand_count < 2)
        errx(2, "give a checker and a file\n%s", check_command.usage);
    const char *checker = options->operands[0];
    const char *file = options->operands[1];

    struct kit kit = kit_open(options->kit);
    char *script = text_format("%s/autograder/checkers/%s/check.sh", kit.root, checker);
    if (strchr(checker, '/') || access(script, F_OK) != 0)
        errx(2, "there is no checker \"%s\"\n%s", checker, check_command.usage);
    pass_options(options, checker, file);
    if (access(file, R_OK) != 0)
        err(2, "cannot read %s", file);
    if (files_is_folder(file))
        errx(2, "%s is a folder; give one source file", file);

    struct names command = {0};
    names_add(&command, "sh");
    names_add(&command, "%s", script);
    names_add(&command, "%s", kit.root);
    for (char **word = options->operands + 1; *word; word++)
        names_add(&command, "%s", *word);
    execvp(command.items[0], command.items);
    err(2, "cannot start %s", command.items[0]);
}

const struct command check_command = {
    "check", "run a checker on any program that has a main",
    "Usage: labkit check threads [--schedules N] [--seed N] FILE.c [-- ARGUMENT...]\n"
    "       labkit check mpi [-n N] [--seed N] FILE.c [-- ARGUMENT...]\n"
    "       labkit check cuda [--counts OUT.csv] FILE.cu [-- ARGUMENT...]\n"
    "\n"
    "threads runs a pthreads program under many schedules, looking for data races, deadlocks,\n"
    "livelocks and misused locks. It runs once for each schedule, with empty input.\n"
    "  --schedules N     how many to try (default: 2000)\n"
    "  --seed N          run schedule N alone\n"
    "\n"
    "mpi runs an MPI program with no send buffered, looking for deadlocks, mismatched calls and\n"
    "misused buffers. MPICC and MPIEXEC choose the MPI.\n"
    "  -n, --ranks N     how many ranks (default: 4)\n"
    "  --seed N          try only order of arrival N\n"
    "\n"
    "cuda runs a CUDA program on the CPU, looking for overruns, races, bad barriers and masks,\n"
    "and mixed-up pointers. It lists sectors, bank conflicts and divergence by line.\n"
    "  --counts OUT.csv  write a row of counts for each launch\n"
    "\n"
    "The program runs as you, with no sandbox. A failed assert or an exit status other than 0 is\n"
    "a fault too. CC chooses the C compiler, and --kit DIR the kit.\n"
    "Exits 0 if clean, 1 if it found a fault, 2 if it could not check.\n",
    " kit schedules seed counts ranks ", check};
