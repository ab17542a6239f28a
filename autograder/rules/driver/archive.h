/* Gathers the student's objects, so that a test program links only those that it calls into. */
#ifndef LABKIT_ARCHIVE_H
#define LABKIT_ARCHIVE_H

#include "reserved.h"

/* Makes `archive` from those of the objects that exist, and NEEDS_FILE beside it. A name that must
 * not join student code to the checker or the tests gets RENAMED. Returns the exit status. */
int archive_make(const char *archive, char *const *objects, const struct checker *checker,
                 const struct symbols *tests);

#endif
