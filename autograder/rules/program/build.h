/* Builds a user's program with one of the kit's checkers, through rules/program.mk. */
#ifndef LABKIT_PROGRAM_BUILD_H
#define LABKIT_PROGRAM_BUILD_H

#include "request.h"

/* `work` is an empty folder, which gets `program` and `program.o`. Returns the folder whose build/
 * has the checker's own objects and programs, for the caller to free; or NULL if the program could
 * not be built, and the tools' words have been printed. */
char *program_build(const struct program_request *request, const char *work);

#endif
