/* The folders under handins/. Each is named for its contents, so none is ever overwritten. */
#ifndef LABKIT_KEPT_H
#define LABKIT_KEPT_H

#include "taken.h"

/* The name of the folder for these files, to free. */
char *kept_name(const struct intake *intake);

/* The digest of the sources and headers, to free. */
char *kept_code_digest(const struct intake *intake, const struct names *student_files);

void kept_write(const char *out, const char *folder, const struct intake *intake);

struct intake kept_read(const char *out, const char *folder, const struct names *student_files);

/* Copies in what only the earlier hand-in has, and adds the names of the sources and answers among
 * that. */
void kept_fill_gaps(struct intake *intake, const struct intake *earlier, struct names *filled);

bool kept_differ(const struct intake *left, const struct intake *right, enum file_kind kind);

#endif
