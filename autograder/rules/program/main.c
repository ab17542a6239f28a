/* make run, make check and make trace, on a program of the student's own.
 * Usage: program-tool run|check|trace ROOT
 * The rest comes in the environment, as variables.mk says. */
#include "check.h"
#include "lib/cleanup.h"
#include "lib/pattern.h"
#include "run.h"

#include <err.h>
#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

static const char *given(const char *variable)
{
    return program_variable(variable, NULL);
}

/* Splits at spaces, but within quotes or after a backslash. Nothing is expanded. */
static void split_words(struct names *words, const char *name, const char *value)
{
    static const char spaces[] = " \t\r\n";
    for (const char *at = value ? value : ""; *(at += strspn(at, spaces));) {
        AUTO_TEXT word = {0};
        char quote = '\0';
        for (; *at && (quote || !strchr(spaces, *at)); at++) {
            if (quote ? *at == quote : *at == '"' || *at == '\'') {
                quote = (char)(quote ? '\0' : *at);
                continue;
            }
            at += *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1])));
            text_add_bytes(&word, at, 1);
        }
        if (quote)
            errx(2, "%s has a %c with no partner: %s", name, quote, value);
        names_add(words, "%s", text_string(&word));
    }
}

/* Headers are passed over, so that a pattern may match them. */
static void add_source(struct names *sources, const char *path)
{
    if (pattern_lists("*.h *.cuh *.hpp", path))
        return;
    if (!pattern_lists("*.c *.cu", path) || *basename(path) == '.')
        errx(2, "FILE=%s: give source code, in a file named like mine.c or mine.cu", path);
    names_add(sources, "%s%s", strchr("-@", *path) ? "./" : "", path);
}

/* FILE is one file's name, whatever is in it; or else words, each a name or a pattern. */
static void find_sources(struct names *sources, const char *command)
{
    const char *value = given("OWN_FILE");
    AUTO_NAMES words = {0};
    if (value && access(value, F_OK) == 0)
        names_add(&words, "%s", value);
    else
        split_words(&words, "FILE", value);
    for (char **word = words.items; word && *word; word++) {
        glob_t matches = {0};
        if (access(*word, F_OK) == 0 || glob(*word, GLOB_TILDE, NULL, &matches) != 0)
            add_source(sources, *word);
        for (size_t i = 0; i < matches.gl_pathc; i++)
            add_source(sources, matches.gl_pathv[i]);
        globfree(&matches);
    }
    if (sources->count == 0)
        errx(2, "name a program that has a main, as in: make %s FILE=%s", command,
             access("example.c", F_OK) == 0    ? "example.c"
             : access("example.cu", F_OK) == 0 ? "example.cu"
                                               : "mine.c");
    program_need_sources(sources);
}

static void read_flags(struct names *flags)
{
    AUTO_NAMES words = {0};
    split_words(&words, "FLAGS", given("OWN_FLAGS"));
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const bool is_split = pattern_lists("-[IDULl]", word) && i + 1 < words.count;
        names_add(flags, "%s%s", word, is_split ? words.items[++i] : "");
    }
}

/* A lab's files are built as its tests build them. */
static void add_needed_flags(struct names *flags, const struct technology *technology,
                             const char *root)
{
    if (technology->lab_file && !technology->cuda)
        names_add(flags, "-D_GNU_SOURCE");
    if (technology->common_headers)
        names_add(flags, "-I%s/common", root);
    if (technology->vectors && !technology->cuda)
        names_add(flags, "-march=native");
}

static void add_assignment(struct text *line, const char *name, const char *value)
{
    if (value) {
        text_printf(line, " %s=", name);
        text_add_shell_word(line, value);
    }
}

/* What the commands that check the same program again have in common. */
static struct text describe_program(void)
{
    struct text line = {0};
    add_assignment(&line, "FILE", given("OWN_FILE"));
    add_assignment(&line, "CHECKER", given("OWN_CHECKER"));
    add_assignment(&line, "NP", given("NP"));
    add_assignment(&line, "ARGS", given("ARGS"));
    add_assignment(&line, "FLAGS", given("OWN_FLAGS"));
    add_assignment(&line, "SECONDS", given("OWN_SECONDS"));
    if (given("CC") && strcmp(given("CC"), "cc") != 0)
        add_assignment(&line, "CC", given("CC"));
    return line;
}

static void need_checker(const struct program_request *request)
{
    static const char *const known[][2] = {
        {"threads", "pthreads or OpenMP"}, {"memory", "OpenMP"}, {"mpi", "MPI"}, {"cuda", "CUDA"}};
    if (program_has_checker(request->root, request->checker))
        return;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (strcmp(request->checker, known[i][0]) == 0)
            errx(2,
                 "the %s checker is not in this week's folder.\n"
                 "Check this program in the folder of a week that has a lab on %s.",
                 known[i][0], known[i][1]);
    errx(2, "CHECKER=%s: give plain, threads, memory, mpi or cuda", request->checker);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        errx(2, "this program is started by make run, make check and make trace");
    const char *command = argv[1];
    program_invocation_short_name = text_format("make %s", command);
    struct program_request request = {.root = argv[2],
                                      .checker = given("OWN_CHECKER"),
                                      .by_make = true,
                                      .schedules = given("OWN_SCHEDULES"),
                                      .seconds = given("OWN_SECONDS"),
                                      .seed = given("SEED"),
                                      .ranks = given("NP"),
                                      .trace = strcmp(command, "trace") == 0 ? "trace.html" : NULL};
    find_sources(&request.sources, command);
    split_words(&request.arguments, "ARGS", given("ARGS"));
    read_flags(&request.flags);
    AUTO_NAMES lab_files = {0};
    split_words(&lab_files, "FILES", given("LABKIT_FILES"));
    const struct technology technology = technology_read(&request, &lab_files);
    add_needed_flags(&request.flags, &technology, request.root);

    AUTO_TEXT program = describe_program();
    if (strcmp(command, "run") == 0)
        program_run(&request, &technology, text_format("make check%s", program.bytes));

    if (!request.checker)
        request.checker = technology_checker(&technology);
    need_checker(&request);
    text_printf(&request.replay_start, "make check%s SEED=", program.bytes);
    text_printf(&request.picture_start, "make trace%s", program.bytes);
    const int status = program_check(&request);
    program_request_free(&request);
    return status;
}
