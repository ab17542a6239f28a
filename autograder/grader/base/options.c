/* Reads labkit's command line. */
#include "options.h"

#include "lib/pattern.h"
#include "lib/text.h"
#include "version.h"

#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What getopt calls one, when its options start with "-". */
enum {
    OPERAND = 1
};

static const struct option known[] = {{"kit", required_argument, NULL, 'k'},
                                      {"course", required_argument, NULL, 'c'},
                                      {"lab", required_argument, NULL, 'l'},
                                      {"week", required_argument, NULL, 'w'},
                                      {"out", required_argument, NULL, 'o'},
                                      {"jobs", required_argument, NULL, 'j'},
                                      {"schedules", required_argument, NULL, 'S'},
                                      {"seconds", required_argument, NULL, 'T'},
                                      {"seed", required_argument, NULL, 's'},
                                      {"checker", required_argument, NULL, 'K'},
                                      {"counts", required_argument, NULL, 'C'},
                                      {"trace", required_argument, NULL, 'G'},
                                      {"ranks", required_argument, NULL, 'n'},
                                      {"roster", required_argument, NULL, 'r'},
                                      {"prefix", required_argument, NULL, 'p'},
                                      {"from", required_argument, NULL, 'f'},
                                      {"to", required_argument, NULL, 't'},
                                      {"column", required_argument, NULL, 'L'},
                                      {"minutes", required_argument, NULL, 'm'},
                                      {"student", required_argument, NULL, 'u'},
                                      {"term", no_argument, NULL, 'e'},
                                      {"force", no_argument, NULL, 'F'},
                                      {"reviewed", no_argument, NULL, 'R'},
                                      {"solutions", no_argument, NULL, 'O'},
                                      {"slurm", no_argument, NULL, 'U'},
                                      {"allow-weak-isolation", no_argument, NULL, 'a'},
                                      {"anonymous", no_argument, NULL, 'A'},
                                      {"split", required_argument, NULL, 'P'},
                                      {"section", required_argument, NULL, 'E'},
                                      {"version", no_argument, NULL, 'V'},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

/* A checker passes the first group to the compiler, and chooses the rest for itself. */
static void add_compiler_option(struct names *options, int letter, const char *value)
{
    names_add(options, "-%c%s", letter, value ? value : "");
    const char *option = options->items[options->count - 1];
    if (!pattern_lists("-[IDULlm]* -[OgW]* -pedantic -pthread -fopenmp* -std=* -arch=*", option))
        errx(2, "there is no option %s; try `labkit --help`", option);
}

static void print_commands(FILE *file, const struct command *const *commands)
{
    fputs("Usage: labkit COMMAND [OPTION]...\n\n", file);
    for (; *commands; commands++)
        if ((*commands)->summary)
            fprintf(file, "  %-10s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\n`labkit COMMAND --help` says more, and `labkit --version` gives the version.\n", file);
}

static const struct command *find_command(const struct command *const *commands, const char *name)
{
    for (const struct command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    warnx("there is no command \"%s\"", name);
    print_commands(stderr, commands);
    exit(2);
}

const struct command *options_read(int argc, char **argv, const struct command *const *commands,
                                   struct options *options)
{
    const char *given[128] = {0};
    static struct names students;
    static struct names for_compiler;
    static struct names words;
    for (int letter, long_index = -1;
         (letter = getopt_long(argc, argv, "-j:n:hI:D:U:L:l:O::g::W:a:f:m:p:s:", known,
                               &long_index)) != -1;
         long_index = -1) {
        if (letter == '?')
            errx(2, "try `labkit --help`");
        if (letter == OPERAND)
            names_add(&words, "%s", optarg);
        else if (long_index < 0 && !strchr("jnh", letter))
            add_compiler_option(&for_compiler, letter, optarg);
        else
            given[letter] = optarg ? optarg : "yes";
        if (letter == 'u')
            names_add(&students, "%s", optarg);
    }
    const int leading_count = (int)words.count - 1;
    names_add_all(&words, argv + optind);
    if (given['V']) {
        puts("labkit " LABKIT_VERSION);
        exit(0);
    }
    if (words.count == 0) {
        print_commands(given['h'] ? stdout : stderr, commands);
        exit(given['h'] ? 0 : 2);
    }

    const struct command *command = find_command(commands, words.items[0]);
    if (given['h']) {
        fputs(command->usage, stdout);
        exit(0);
    }
    for (const struct option *option = known; option->name; option++) {
        AUTO_FREE char *word = text_format(" %s ", option->name);
        if (given[option->val] && !strstr(command->options, word))
            errx(2, "`labkit %s` does not take --%s", command->name, option->name);
        if (given[option->val] && !*given[option->val])
            errx(2, "--%s is empty", option->name);
    }
    if (for_compiler.count > 0 && !strstr(command->options, " compiler "))
        errx(2, "`labkit %s` does not take %.2s", command->name, for_compiler.items[0]);
    *options = (struct options){.kit = given['k'],
                                .course = given['c'],
                                .lab = given['l'],
                                .week = given['w'],
                                .out = given['o'],
                                .jobs = given['j'],
                                .schedules = given['S'],
                                .seconds = given['T'],
                                .seed = given['s'],
                                .checker = given['K'],
                                .counts = given['C'],
                                .trace = given['G'],
                                .ranks = given['n'],
                                .roster = given['r'],
                                .prefix = given['p'],
                                .from = given['f'],
                                .to = given['t'],
                                .column = given['L'],
                                .minutes = given['m'],
                                .split = given['P'],
                                .section = given['E'],
                                .anonymous = given['A'] != NULL,
                                .students = students,
                                .for_compiler = for_compiler,
                                .term = given['e'] != NULL,
                                .force = given['F'] != NULL,
                                .reviewed = given['R'] != NULL,
                                .solutions = given['O'] != NULL,
                                .slurm = given['U'] != NULL,
                                .allow_weak_isolation = given['a'] != NULL,
                                .operands = words.items + 1,
                                .operand_count = (int)words.count - 1,
                                .leading_count = leading_count};
    return command;
}
