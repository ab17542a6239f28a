/* labkit check: reads the command line for rules/program/, which `make check` uses too. */
#include "rules/program/check.h"
#include "commands.h"
#include "grader/base/kit.h"
#include "lib/pattern.h"

#include <err.h>

/* The first file is source, and so is any before "--" that is named like it. */
static void sort_operands(const struct options *options, struct names *sources,
                          struct names *arguments)
{
    for (int i = 1; i < options->operand_count; i++) {
        const char *word = options->operands[i];
        const bool is_leading = i < options->leading_count;
        if (i == 1 || (is_leading && pattern_lists("*.c *.cu *.cc *.cpp", word)))
            names_add(sources, "%s%s", *word == '-' ? "./" : "", word);
        else if (is_leading && pattern_lists("*.o *.a *.so", word))
            errx(2, "%s is compiled already; give its source, or name a library with -l", word);
        else if (!is_leading || !pattern_lists("*.h *.cuh *.hpp", word))
            names_add(arguments, "%s", word);
    }
}

static void add_option(struct text *line, const char *option, const char *value)
{
    if (value) {
        text_printf(line, " %s ", option);
        text_add_shell_word(line, value);
    }
}

/* The commands that check the same program again. */
static void describe_commands(struct program_request *request)
{
    AUTO_TEXT start = {0};
    text_printf(&start, "labkit check %s", request->checker);
    add_option(&start, "-n", request->ranks);

    struct text *end = &request->replay_end;
    add_option(end, "--seconds", request->seconds);
    program_add_words(end, &request->flags);
    program_add_words(end, &request->sources);
    text_add(end, request->arguments.count > 0 ? " --" : "");
    program_add_words(end, &request->arguments);

    text_printf(&request->replay_start, "%s --seed ", start.bytes);
    text_printf(&request->picture_start, "%s --trace trace.html", start.bytes);
}

static int check(const struct options *options)
{
    if (options->operand_count < 2)
        errx(2, "give a checker and a file\n%s", check_command.usage);
    struct kit kit = kit_open(options->kit);
    struct program_request request = {.root = kit.root,
                                      .checker = options->operands[0],
                                      .schedules = options->schedules,
                                      .seconds = options->seconds,
                                      .seed = options->seed,
                                      .ranks = options->ranks,
                                      .counts = options->counts,
                                      .trace = options->trace};
    if (!program_has_checker(request.root, request.checker))
        errx(2, "there is no checker \"%s\"\n%s", request.checker, check_command.usage);
    names_add_all(&request.flags, options->for_compiler.items);
    sort_operands(options, &request.sources, &request.arguments);
    describe_commands(&request);
    const int status = program_check(&request);
    program_request_free(&request);
    kit_free(&kit);
    return status;
}

const struct command check_command = {
    "check", "run a checker on any program that has a main",
    "Usage: labkit check CHECKER [OPTION]... FILE... [-- ARGUMENT...]\n"
    "\n"
    "  -I, -D, -U, -L, -l  as for a compiler; -O2, -Wall, -pthread and the like are ignored\n"
    "  --seconds N         how long to explore (default: 10); the verdict says how far it got\n"
    "  --trace OUT.html    write a page with a picture of the run\n"
    "\n"
    "threads runs a pthreads or OpenMP program under many schedules, looking for data races,\n"
    "deadlocks, livelocks, weak memory orders and misused locks.\n"
    "  --schedules N       how many to try (default: 2000)\n"
    "  --seed N            run schedule N alone\n"
    "\n"
    "memory runs such a program on equally fast cores, looking for false sharing.\n"
    "  --seed N            run schedule N alone\n"
    "\n"
    "mpi runs an MPI program with no send buffered, looking for deadlocks, mismatched calls and\n"
    "misused buffers. MPICC and MPIEXEC choose the MPI.\n"
    "  -n, --ranks N       how many ranks (default: 4)\n"
    "  --seed N            try only order of arrival N\n"
    "\n"
    "cuda runs a CUDA program on the CPU, looking for overruns, races, bad barriers and masks,\n"
    "and mixed-up pointers. It lists sectors, bank conflicts and divergence by line.\n"
    "  --counts OUT.csv    write a row of counts for each launch\n"
    "\n"
    "plain runs a serial program, or one that forks, once. It looks for memory errors, crashes\n"
    "and children that nobody waits for.\n"
    "\n"
    "The program runs as you, with no sandbox, and each run gets the same standard input. A "
    "failed\n"
    "assert or an exit status other than 0 is a fault too. CC chooses the C compiler, and\n"
    "--kit DIR the kit. Exits 0 if clean, 1 if it found a fault, 2 if it could not check.\n",
    " kit schedules seconds seed counts ranks trace compiler ", check};
