/* Which of a student's own files a source includes. `make test` and the grader must agree on it. */
#ifndef LABKIT_INCLUDES_H
#define LABKIT_INCLUDES_H

#include "names.h"

/* Each NAME of an #include "NAME". */
struct names includes_of(const struct text *source);

/* The path of `name` from the folder of the file `from`, without "." and "..", for the caller to
 * free. It is "" if that lies above the sources. */
char *includes_resolve(const char *from, const char *name);

#endif
