/* Supervises a child process that may hang, flood its output or be hostile, which lib/subprocess.h
 * does not: it gets a session of its own, a time limit, and an end at an interrupt. */
#ifndef LABKIT_SUPERVISOR_H
#define LABKIT_SUPERVISOR_H

#include "alloc.h"

struct supervised {
    char *const *command;
    void (*exec)(const void *); /* Unless NULL, the child calls this in place of the command. */
    const void *argument;
    long seconds;                    /* After which it is killed. */
    bool (*must_stop)(const void *); /* Asked four times a second, unless NULL. */
};

enum process_end {
    PROCESS_SUCCEEDED,
    PROCESS_FAILED,
    PROCESS_STOPPED /* Because must_stop said so. */
};

/* Adds the start of its standard output and error to `output`. An interrupt kills it. After one,
 * only a process without must_stop, which is one of our own, is let run. */
enum process_end supervisor_run(const struct supervised *process, struct text *output);

/* Runs a command of our own, with the environment of supervisor_exec or else with all of ours.
 * Returns true if it exited with 0. */
bool supervisor_run_command(char *const *command, struct text *output);
bool supervisor_run_with_environment(char *const *command, long seconds, struct text *output);

/* For `exec`: execs the command with only PATH and the choice of compiler and MPI from our
 * environment, so that nothing else, such as an outer make's variables, can reach a lab. It ends
 * when its parent does. `setting` is one more NAME=VALUE, or NULL. */
_Noreturn void supervisor_exec(char *const *command, const char *temporary_folder,
                               const char *setting);

#endif
