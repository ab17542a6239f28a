/* Builds a program with the real tools and runs it, printing each command as it would be typed. */
#ifndef LABKIT_PROGRAM_RUN_H
#define LABKIT_PROGRAM_RUN_H

#include "technology.h"

/* This process becomes the program. `check_command` is advised if it cannot run on this machine. */
_Noreturn void program_run(const struct program_request *request,
                           const struct technology *technology, const char *check_command);

#endif
