/* Runs a command and collects what it prints. */
#ifndef LABKIT_PROCESS_H
#define LABKIT_PROCESS_H

#include "runner/support/text.h"

/* Forks, and in the child calls become(argument), which must exec. Adds the start of its standard
 * output and error to `output`. Kills it after `seconds`. Returns true if it exited with 0. */
bool process_run(void (*become)(const void *), const void *argument, int seconds,
                 struct text *output);

/* For `become`: execs the command with only PATH and CC of our environment, so that nothing of the
 * caller's, such as an outer make's variables, can reach a lab. It ends when its parent does. */
_Noreturn void process_exec(char *const *command, const char *temporary_folder);

#endif
