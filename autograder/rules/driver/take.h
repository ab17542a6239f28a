/* Copies the student's files to BUILD/student, where their contents differ. A change removes what
 * was built from them, so that nothing rests on the files' dates. */
#ifndef LABKIT_TAKE_H
#define LABKIT_TAKE_H

#include "sources.h"

void take(const struct sources *sources, const char *build);

#endif
