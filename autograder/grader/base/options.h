/* labkit's command line. */
#ifndef LABKIT_OPTIONS_H
#define LABKIT_OPTIONS_H

#include "io.h"

/* NULL or false where not given. */
struct options {
    const char *kit;
    const char *course;
    const char *lab;
    const char *week;
    const char *out;
    const char *jobs;
    const char *schedules;
    const char *seconds;
    const char *seed;
    const char *checker;
    const char *counts;
    const char *trace;
    const char *ranks;
    const char *roster;
    const char *prefix;
    const char *from;
    const char *to;
    const char *column;
    const char *minutes;
    const char *split;
    const char *section;
    struct names students;     /* Each --student. */
    struct names for_compiler; /* Each -I, -D, -l and so on, as one word. */
    bool term;
    bool anonymous;
    bool force;
    bool reviewed;
    bool solutions;
    bool slurm;
    bool allow_weak_isolation;
    char **operands; /* Ends with NULL. */
    int operand_count;
    int leading_count; /* How many of them stand before any "--". */
};

struct command {
    const char *name;
    const char *summary; /* NULL for one that people do not type. */
    const char *usage;
    /* The long options that it takes, each between spaces. "compiler" stands for -I and so on. */
    const char *options;
    int (*run)(const struct options *options);
};

/* Reads the arguments, which may stand before or after the command's name. Ends the program after
 * --help, --version or a mistake. */
const struct command *options_read(int argc, char **argv, const struct command *const *commands,
                                   struct options *options);

#endif
