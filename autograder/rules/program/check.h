/* Checking a whole program, for labkit check and make check alike. */
#ifndef LABKIT_PROGRAM_CHECK_H
#define LABKIT_PROGRAM_CHECK_H

#include "request.h"

/* Returns 0 if the program is clean, 1 for a fault, and 2 if it could not be checked. A bad request
 * ends this process. */
int program_check(const struct program_request *request);

#endif
