/* Links a test program. */
#ifndef LABKIT_LINK_H
#define LABKIT_LINK_H

#include "step.h"

/* The attempt of a step, whose argument is the linker's command. */
enum build_status link_program(const void *command, struct text *said);

#endif
