/* make run: the commands that a student would type by hand. */
#include "run.h"

#include "lib/cleanup.h"
#include "lib/files.h"
#include "lib/subprocess.h"

#include <err.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#define RUN_FOLDER "build/run"
#define PROBE_FOLDER RUN_FOLDER "/.probes"
#define USUAL_RANKS "4"

static void show_command(const struct names *command)
{
    AUTO_TEXT line = {0};
    program_add_words(&line, command);
    fprintf(stderr, "$%s\n", line.bytes); /* The program's own output may be going to a file. */
}

/* Runs the script with which a checker looks for its tools: see scripts/probe.sh. */
static void run_probe(const char *root, const char *script)
{
    AUTO_FREE char *path = text_format("%s/autograder/checkers/%s", root, script);
    if (access(path, R_OK) != 0)
        errx(2, "this week's folder cannot run such a program; use a week that has such a lab");
    AUTO_TEXT said = {0};
    if (subprocess_run((char *const[]){"sh", path, PROBE_FOLDER, NULL}, &said, &said) != 0)
        errx(2, "%s", text_string(&said));
}

/* What a probe has left in that file, for the caller to free; or NULL. */
static char *read_probed(const char *name)
{
    AUTO_FREE char *path = text_format(PROBE_FOLDER "/%s", name);
    AUTO_TEXT contents = {0};
    if (!text_add_file(&contents, path) || contents.length == 0)
        return NULL;
    return text_format("%.*s", (int)contents.length - 1, contents.bytes);
}

static void choose_nvcc(struct names *compiler, const char *root, const char *check_command)
{
    run_probe(root, "cuda/gpu/find.sh");
    AUTO_FREE char *why_not = read_probed("gpu.absent");
    if (why_not) {
        const char *reason = strstr(why_not, ": ");
        fprintf(stderr,
                "make run needs nvcc and an NVIDIA GPU for a CUDA program, and here %s\n"
                "To run it on the CPU, and look for faults too: %s\n",
                reason ? reason + 2 : why_not, check_command);
        exit(2);
    }
    AUTO_FREE char *found = read_probed("gpu.found");
    names_add(compiler, "nvcc");
    names_add(compiler, "-arch=%.*s", (int)strcspn(found, " "), found);
    names_add(compiler, "-lineinfo");
}

/* Returns the launcher, for the caller to free. Its suffix, as in mpiexec.mpich, is the compiler's.
 */
static char *choose_mpi(struct names *compiler, const char *root)
{
    run_probe(root, "mpi/find.sh");
    AUTO_FREE char *why_not = read_probed("mpi.absent");
    if (why_not)
        errx(2, "%s", why_not);
    char *launcher = read_probed("mpi.exec");
    const char *suffix = strrchr(basename(launcher), '.');
    AUTO_FREE char *usual = text_format("mpicc%s", suffix ? suffix : "");
    names_split(compiler, program_variable("MPICC", usual), " ");
    return launcher;
}

static void run_compiler(const struct names *command)
{
    show_command(command);
    AUTO_TEXT said = {0};
    const int status = subprocess_run(command->items, &said, &said);
    fputs(text_string(&said), stderr);
    if (status == 0)
        return;
    if (strstr(text_string(&said), "undefined reference to `main'"))
        fputs("A program needs a main function, and none of these files has one.\n", stderr);
    else if (strstr(text_string(&said), "undefined reference"))
        fputs("If that is defined in another file, name both: FILE='mine.c other.c'\n", stderr);
    exit(2);
}

/* A file with a spare main is compiled apart, so that this can get another name. */
static void build_for_real(const struct program_request *request, const struct names *compiler,
                           const char *program, bool needs_mathematics)
{
    AUTO_NAMES start = {0};
    AUTO_NAMES libraries = {0};
    names_add_all(&start, compiler->items);
    for (char **flag = request->flags.items; flag && *flag; flag++)
        names_add(text_starts_with(*flag, "-l") ? &libraries : &start, "%s", *flag);
    if (needs_mathematics && !names_hold(&libraries, "-lm"))
        names_add(&libraries, "-lm");

    AUTO_NAMES whole = {0};
    names_add_all(&whole, start.items);
    for (size_t i = 0; i < request->sources.count; i++) {
        char *source = request->sources.items[i];
        if (!names_hold(&request->spare_mains, source)) {
            names_add(&whole, "%s", source);
            continue;
        }
        AUTO_FREE char *object = text_format("%s-%zu.o", program, i + 1);
        AUTO_NAMES part = {0};
        names_add_all(&part, start.items);
        names_add(&part, "-Dmain=unused_main_%zu", i + 1);
        names_add_all(&part, (char *const[]){"-c", source, "-o", object, NULL});
        run_compiler(&part);
        names_add(&whole, "%s", object);
    }
    names_add(&whole, "-o");
    names_add(&whole, "%s", program);
    names_add_all(&whole, libraries.items);
    run_compiler(&whole);
}

static _Noreturn void start_program(const struct program_request *request, const char *program,
                                    const char *launcher)
{
    AUTO_NAMES shown = {0};
    AUTO_NAMES command = {0};
    if (launcher) {
        const char *ranks = request->ranks ? request->ranks : USUAL_RANKS;
        names_split(&shown, launcher, " ");
        names_add(&shown, "-n");
        names_add(&shown, "%s", ranks);
        /* The script starts that command, and lets Open MPI have more ranks than cores. */
        setenv("NP", ranks, 1);
        setenv("MPIEXEC", launcher, 1);
        names_add(&command, "sh");
        names_add(&command, "%s/autograder/checkers/mpi/plain/start.sh", request->root);
    }
    names_add(&shown, "%s", program);
    names_add_all(&shown, request->arguments.items);
    show_command(&shown);
    names_add(&command, "%s", program);
    names_add_all(&command, request->arguments.items);
    execvp(command.items[0], command.items);
    err(2, "cannot start %s", command.items[0]);
}

void program_run(const struct program_request *request, const struct technology *technology,
                 const char *check_command)
{
    long ranks;
    if (request->ranks && !technology->mpi)
        errx(2, "NP is the number of MPI ranks, and this program does not include mpi.h");
    if (request->ranks && !text_to_number(request->ranks, 1, INT_MAX, &ranks))
        errx(2, "NP=%s: give a whole number of ranks, 1 or more", request->ranks);
    if (request->seed || request->checker || request->seconds || request->schedules)
        errx(2, "SEED, CHECKER, SECONDS and SCHEDULES are for make check");

    files_make_folder(RUN_FOLDER);
    AUTO_NAMES compiler = {0};
    AUTO_FREE char *launcher = NULL;
    if (technology->cuda) {
        /* nvcc hands the names to a shell, between double quotes. */
        for (size_t i = 0; i < request->sources.count; i++)
            if (strpbrk(request->sources.items[i], "$`\"\\"))
                errx(2, "nvcc cannot take the name %s; rename it without $, `, \" or \\",
                     request->sources.items[i]);
        choose_nvcc(&compiler, request->root, check_command);
        if (technology->openmp)
            names_split(&compiler, "-Xcompiler -fopenmp", " ");
    } else {
        if (technology->mpi)
            launcher = choose_mpi(&compiler, request->root);
        else
            names_split(&compiler, program_variable("CC", "cc"), " ");
        names_split(&compiler, "-Wall -Wextra -g", " ");
        if (technology->pthreads)
            names_add(&compiler, "-pthread");
        if (technology->openmp)
            names_add(&compiler, "-fopenmp");
    }

    const char *name = basename(request->sources.items[0]);
    AUTO_FREE char *program =
        text_format(RUN_FOLDER "/%.*s", (int)(strrchr(name, '.') - name), name);
    build_for_real(request, &compiler, program, technology->mathematics);
    start_program(request, program, launcher);
}
