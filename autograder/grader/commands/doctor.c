/* labkit doctor: what this machine can grade. A lab is asked through its own `make doctor`, on a
 * copy in the sandbox, since that is where its tools must work. */
#include "commands.h"
#include "grader/input/course_folder.h"
#include "grader/report/terminal.h"
#include "grader/run/sandbox.h"
#include "lib/interrupts.h"
#include "lib/pattern.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STAGE "doctor"
#define INDENT "           "

enum {
    COMMAND_SECONDS = 20,
    MAX_LINES = 20
};

struct diagnosis {
    const struct options *options;
    struct kit kit;
    struct names labs;
    struct sandbox sandbox;
    int problems;
};

static void say(const char *verdict, const char *subject, const char *finding, const char *more)
{
    terminal_print(stdout, "%-8s %s: %s\n", verdict, subject, finding);
    terminal_print_lines(INDENT, more, MAX_LINES);
    fflush(stdout);
}

static void complain(struct diagnosis *diagnosis, const char *subject, const char *finding,
                     const char *more)
{
    diagnosis->problems++;
    say("PROBLEM", subject, finding, more);
}

/* A mistake in the file ends the process that reads it, so a child tries first. */
static void try_course(const void *argument)
{
    const struct diagnosis *diagnosis = argument;
    struct kit kit = diagnosis->kit;
    struct course course = course_read(diagnosis->options->course, &kit);
    course_free(&course);
    _exit(0);
}

/* Chooses the labs of --week too. */
static void check_course(struct diagnosis *diagnosis)
{
    const struct options *options = diagnosis->options;
    AUTO_TEXT output = {0};
    if (supervisor_run(&(struct supervised){NULL, try_course, diagnosis, COMMAND_SECONDS, NULL},
                       &output) != PROCESS_SUCCEEDED) {
        complain(diagnosis, "course", "it cannot be read", text_string(&output));
        return;
    }
    struct course course = course_read(options->course, &diagnosis->kit);
    if (options->week) {
        const struct week *week = &course.weeks[course_find_week(&course, options->week)];
        names_add_all(&diagnosis->labs, week->labs.items);
    }
    AUTO_FREE char *finding = text_format("%s, in %s", course.name, course.path);
    say("ok", "course", finding, "");
    AUTO_NAMES advice = course_folder_advice(&diagnosis->kit, &course);
    for (size_t i = 0; i < advice.count; i++)
        say("note", "course", advice.items[i], "");
    course_free(&course);
}

/* Where PATH really leads for a program, for the caller to free; or NULL. */
static char *locate(const char *program)
{
    AUTO_TEXT output = {0};
    if (!supervisor_run_command(
            (char *const[]){"sh", "-c", "command -v \"$1\"", "sh", (char *)program, NULL},
            &output) ||
        output.length == 0)
        return NULL;
    output.bytes[output.length - 1] = '\0';
    return realpath(output.bytes, NULL);
}

static bool is_installed(const char *program)
{
    AUTO_FREE char *path = locate(program);
    return path != NULL;
}

static void check_isolation(struct diagnosis *diagnosis)
{
    const struct sandbox *sandbox = &diagnosis->sandbox;
    if (sandbox->isolation == ISOLATION_BUBBLEWRAP) {
        say("ok", "isolation", "bubblewrap", "");
        return;
    }
    const bool weak = sandbox->isolation == ISOLATION_WEAK;
    const char *finding = weak
                              ? "weak: graded code could reach the network, and files open to all"
                              : "none: graded code would run as you, and could do all that you can";
    const char *refusal = text_string(&sandbox->refusal);
    AUTO_FREE char *more =
        text_format("bubblewrap does not work: %.*s\n%s\nUntil then, labkit grade needs "
                    "--allow-weak-isolation%s.",
                    (int)strcspn(refusal, "\n"), refusal, sandbox_remedy(sandbox),
                    weak ? "" : ", and is safer as root");
    if (diagnosis->options->allow_weak_isolation)
        say("note", "isolation", finding, more);
    else
        complain(diagnosis, "isolation", finding, more);
}

static void note_if_unseen(const char *command)
{
    AUTO_FREE char *program = text_format("%.*s", (int)strcspn(command, " "), command);
    AUTO_FREE char *path = locate(program);
    if (path && !sandbox_shows(path)) {
        AUTO_FREE char *finding = text_format("yours is %s, which the sandbox cannot see", path);
        say("note", program, finding, "Grading can use only one under /usr, or /usr/local.");
    }
}

/* Such a tool works for the TA by hand, and in the sandbox is missing or is another one. */
static void note_unseen_tools(void)
{
    static const struct {
        const char *variable; /* That names another, or "". */
        const char *usual;
    } tools[] = {{"CC", "cc"},     {"", "g++"},        {"", "make"},
                 {"", "valgrind"}, {"MPICC", "mpicc"}, {"MPIEXEC", "mpiexec"}};
    for (size_t i = 0; i < sizeof tools / sizeof *tools; i++) {
        const char *chosen = getenv(tools[i].variable);
        note_if_unseen(chosen && *chosen ? chosen : tools[i].usual);
    }
}

/* What is optional for a student plays no part in grading. */
static void add_lacking(struct text *lacking, const char *output)
{
    AUTO_NAMES lines = {0};
    names_split(&lines, output, "\n");
    for (size_t i = 0; i < lines.count; i++)
        if (!pattern_found("^(ok |optional |Some tests |make: \\*\\*\\* \\[)", lines.items[i]))
            text_printf(lacking, "%s\n", lines.items[i]);
}

/* What is wrong with the lab's own files, for the caller to free, or NULL. */
static char *find_fault(const struct manifest *manifest)
{
    for (size_t i = 0; i < manifest->shipped.count; i++)
        if (!kit_holds(manifest->kit, manifest->shipped.items[i]))
            return text_format("it lacks %s", manifest->shipped.items[i]);
    for (size_t i = 0; i < manifest->student_files.count; i++) {
        AUTO_FREE char *path =
            text_format("solutions/%s/%s", manifest->lab, manifest->student_files.items[i]);
        if (!kit_holds(manifest->kit, path))
            return text_format("it lacks its reference, %s", path);
    }
    return kit_test_error(manifest->kit, manifest->lab);
}

static void check_lab(struct diagnosis *diagnosis, const char *lab)
{
    AUTO_FREE char *stage = text_format("%s/" STAGE, diagnosis->sandbox.scratch);
    struct manifest manifest = kit_manifest(&diagnosis->kit, lab);
    AUTO_FREE char *fault = find_fault(&manifest);
    if (!fault)
        kit_copy_shipped(&manifest, stage);
    manifest_free(&manifest);
    if (fault) {
        complain(diagnosis, lab, "it cannot be graded", fault);
        return;
    }
    AUTO_NAMES arguments = {0};
    names_add(&arguments, "doctor");
    AUTO_TEXT output = {0};
    AUTO_TEXT lacking = {0};
    const enum process_end end =
        sandbox_make(&diagnosis->sandbox,
                     &(struct sandbox_job){
                         .stage = STAGE, .lab = lab, .writable = STAGE, .arguments = &arguments},
                     &output);
    add_lacking(&lacking, text_string(&output));
    if (end == PROCESS_SUCCEEDED)
        say("ok", lab, "its tools work", "");
    else if (!interrupted())
        complain(diagnosis, lab, "it cannot be graded here", text_string(&lacking));
    files_remove(stage);
}

static void check_labs(struct diagnosis *diagnosis)
{
    if (!is_installed("make")) {
        complain(diagnosis, "make", "it is missing, so no lab can be graded",
                 "On Debian or Ubuntu: sudo apt install build-essential");
        return;
    }
    if (diagnosis->sandbox.isolation == ISOLATION_BUBBLEWRAP)
        note_unseen_tools();
    const struct options *options = diagnosis->options;
    const struct names *labs =
        options->lab || options->week ? &diagnosis->labs : &diagnosis->kit.labs;
    for (size_t i = 0; i < labs->count && !interrupted(); i++)
        check_lab(diagnosis, labs->items[i]);
}

static void check_slurm(void)
{
    AUTO_TEXT output = {0};
    if (!is_installed("sbatch"))
        say("note", "Slurm", "not installed; only --slurm needs it", "");
    else if (supervisor_run_with_environment((char *const[]){"scontrol", "ping", NULL},
                                             COMMAND_SECONDS, &output))
        say("ok", "Slurm", "it answers; run this on a node too, since that is where --slurm grades",
            "");
    else
        say("note", "Slurm", "it does not answer; only --slurm needs it", text_string(&output));
}

static int doctor(const struct options *options)
{
    if (options->operand_count != 0 || (options->lab && options->week))
        errx(2, "give --lab, --week or neither\n%s", doctor_command.usage);
    /* Static, so that it is still reachable if an error ends the program. */
    static struct diagnosis diagnosis;
    diagnosis = (struct diagnosis){.options = options, .kit = kit_open(options->kit)};
    kit_need_solutions(&diagnosis.kit);
    check_course(&diagnosis);
    /* Until the course can be read, its own labs are unknown. */
    if (options->lab &&
        (diagnosis.problems == 0 || names_hold(&diagnosis.kit.labs, options->lab))) {
        kit_need_lab(&diagnosis.kit, options->lab);
        names_add(&diagnosis.labs, "%s", options->lab);
    }

    interrupts_catch();
    diagnosis.sandbox = sandbox_open(&diagnosis.kit, NULL, NULL);
    if (!interrupted()) {
        check_isolation(&diagnosis);
        check_labs(&diagnosis);
    }
    sandbox_close(&diagnosis.sandbox);
    if (!interrupted())
        check_slurm();
    names_free(&diagnosis.labs);
    kit_free(&diagnosis.kit);
    if (interrupted())
        return 2;
    puts(diagnosis.problems == 0 ? "\nThis machine is ready to grade."
                                 : "\nFix each PROBLEM before you grade.");
    return diagnosis.problems > 0;
}

const struct command doctor_command = {
    "doctor", "say what this machine can grade",
    "Usage: labkit doctor [--lab NAME | --week N] [OPTION]...\n"
    "\n"
    "Checks the course file, the isolation, each lab's tools from inside the sandbox, and Slurm.\n"
    "Without --lab or --week, it checks every lab. It writes nothing under the kit.\n"
    "\n"
    "  --course PATH             the course file or folder (default: ./course.ini, or the kit's)\n"
    "  --kit DIR                 the kit (default: the one that this program belongs to)\n"
    "  --allow-weak-isolation    do not count the lack of bubblewrap as a problem\n"
    "\n"
    "Exits 0 if this machine can grade those labs, 1 if it cannot, and 2 on an error.\n",
    " lab week kit course allow-weak-isolation ", doctor};
