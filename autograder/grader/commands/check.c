/* labkit check: builds a program with one of the kit's checkers, and runs it. The checker finds its
 * options in the environment. */
#include "commands.h"
#include "grader/base/digest.h"
#include "grader/base/interrupts.h"
#include "grader/base/kit.h"
#include "lib/limits.h"
#include "lib/subprocess.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

/* An option of some checkers, and the variable in which they find it. */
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
    if (setting->value)
        setenv(setting->variable, setting->value, 1);
    else
        unsetenv(setting->variable);
}

static void pass_options(const struct options *options, const char *checker, const char *file)
{
    long number;
    if (options->schedules && !text_to_number(options->schedules, 1, INT32_MAX, &number))
        errx(2, "--schedules %s: give a whole number, 1 or more", options->schedules);
    if (options->seed && !text_to_number(options->seed, 0, INT32_MAX, &number))
        errx(2, "--seed %s: give a whole number", options->seed);
    if (options->ranks && !text_to_number(options->ranks, 1, MAX_RANKS, &number))
        errx(2, "-n %s: give a whole number from 1 to %d", options->ranks, MAX_RANKS);
    if (options->counts &&
        (files_are_same(options->counts, file) || text_ends_with(options->counts, ".cu")))
        errx(2, "--counts %s would overwrite source code; name a CSV file", options->counts);

    const struct setting settings[] = {
        {"threads", "--schedules", "LABKIT_SCHEDULES", options->schedules},
        {"threads or mpi", "--seed", "LABKIT_SEED", options->seed},
        {"mpi", "-n", "LABKIT_RANKS", options->ranks},
        {"cuda", "--counts", "LABKIT_COUNTS", options->counts}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        pass_on(&settings[i], checker);

    /* What follows the options in a command that replays this run. */
    AUTO_TEXT replay = {0};
    text_add(&replay, options->operand_count > 2 || file[0] == '-' ? "--" : "");
    for (char **word = options->operands + 1; *word; word++) {
        text_add(&replay, replay.length > 0 ? " " : "");
        text_add_shell_word(&replay, *word);
    }
    setenv("LABKIT_REPLAY", replay.bytes, 1);
}

/* The checkers' own objects are kept in the user's cache, under a name made from their sources and
 * the compiler. Without a cache, they are built in `work`. The caller frees the path. */
static char *find_cache(const struct kit *kit, const char *work)
{
    static const char *const folders[] = {"common", "autograder/lib", "autograder/rules",
                                          "autograder/checkers"};
    AUTO_NAMES paths = {0};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        kit_list_tree(&paths, kit, folders[i]);
    struct digest digest = digest_start();
    digest_add_string(&digest, kit->root, getenv("CC") ? getenv("CC") : "cc");
    for (size_t i = 0; i < paths.count; i++) {
        AUTO_TEXT code = {0};
        kit_read(&code, kit, paths.items[i]);
        digest_add_string(&digest, paths.items[i], text_string(&code));
    }

    const char *chosen = getenv("XDG_CACHE_HOME");
    const char *home = chosen && *chosen ? chosen : getenv("HOME");
    AUTO_FREE char *version = digest_text(digest);
    char *cache = text_format("%s%s/labkit/check-%.16s", home ? home : work,
                              home == chosen ? "" : "/.cache", version);
    AUTO_TEXT said = {0};
    if (subprocess_run((char *const[]){"mkdir", "-p", "--", cache, NULL}, &said, &said) != 0 ||
        access(cache, W_OK) != 0) {
        free(cache);
        cache = text_format("%s", work);
    }
    return cache;
}

/* Prints what the tools say, but for make's own lines. */
static bool make(char *cache, const char *checker, char *target)
{
    AUTO_FREE char *setting = text_format("CHECKED_WITH=%s", checker);
    AUTO_TEXT said = {0};
    const int status = subprocess_run((char *const[]){"make", "-s", "-C", cache, "-f",
                                                      "labkit-source/autograder/rules/program.mk",
                                                      setting, target, NULL},
                                      &said, &said);
    for (char *rest = said.bytes, *line; (line = strsep(&rest, "\n"));)
        if (*line && !text_starts_with(line, "make"))
            fprintf(stderr, "%s\n", line);
    return status == 0;
}

static bool build(const struct kit *kit, char *cache, const char *checker)
{
    unsetenv("MAKEFLAGS");
    unsetenv("MAKELEVEL");
    const int folder = open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(folder, LOCK_EX);
    if (symlinkat(kit->root, folder, "labkit-source") != 0 && errno != EEXIST)
        warn("cannot write to %s", cache);
    const bool has_checker = make(cache, checker, "checker");
    close(folder);
    return has_checker && make(cache, checker, "program");
}

/* `words` are the source file and the program's arguments. */
static int run(const char *cache, const char *checker, const char *work, char *const *words)
{
    AUTO_FREE char *launcher = text_format("%s/build/check-%s", cache, checker);
    AUTO_FREE char *program = text_format("%s/program", work);
    const bool has_launcher = access(launcher, X_OK) == 0;
    const char *name = basename(words[0]);
    AUTO_NAMES command = {0};
    if (has_launcher)
        names_add_all(&command, (char *const[]){launcher, program, NULL});
    else
        names_add(&command, "%.*s", (int)strcspn(name, "."), name);
    names_add_all(&command, words + 1);

    pid_t child;
    int status = -1;
    if (posix_spawn(&child, has_launcher ? launcher : program, NULL, NULL, command.items,
                    environ) == 0)
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            kill(child, SIGTERM);
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 2)
        fprintf(stderr, "Could not check it in full: it was stopped, with status %d.\n",
                WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    return WIFEXITED(status) && WEXITSTATUS(status) < 2 ? WEXITSTATUS(status) : 2;
}

static int check(const struct options *options)
{
    if (options->operand_count < 2)
        errx(2, "give a checker and a file\n%s", check_command.usage);
    const char *checker = options->operands[0];
    const char *file = options->operands[1];

    struct kit kit = kit_open(options->kit);
    AUTO_FREE char *entry = text_format("autograder/checkers/%s/entry/program.c", checker);
    if (strchr(checker, '/') || !kit_holds(&kit, entry))
        errx(2, "there is no checker \"%s\"\n%s", checker, check_command.usage);
    pass_options(options, checker, file);
    if (access(file, R_OK) != 0)
        err(2, "cannot read %s", file);
    if (files_is_folder(file))
        errx(2, "%s is a folder; give one source file", file);

    const char *temporary = getenv("TMPDIR");
    AUTO_FREE char *pattern =
        text_format("%s/labkit-check.XXXXXX", temporary && *temporary ? temporary : "/tmp");
    interrupts_catch();
    if (!mkdtemp(pattern))
        err(2, "cannot make the folder %s", pattern);
    AUTO_FREE char *work = files_resolve(pattern, "cannot find");
    AUTO_FREE char *source = files_resolve(file, "cannot read");
    setenv("WORK", work, 1);
    setenv("SOURCE", source, 1);
    AUTO_FREE char *cache = find_cache(&kit, work);
    const bool is_built = build(&kit, cache, checker) && !interrupted();
    if (!is_built)
        fprintf(stderr, "Could not check %s.\n", file);
    const int status = is_built ? run(cache, checker, work, options->operands + 1) : 2;
    files_remove(work);
    kit_free(&kit);
    return status;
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
