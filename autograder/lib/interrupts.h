/* Lets Ctrl-C and SIGTERM stop the work rather than the program, so that it can tidy up. */
#ifndef LABKIT_INTERRUPTS_H
#define LABKIT_INTERRUPTS_H

#include <stdbool.h>

void interrupts_catch(void);
bool interrupted(void);

#endif
