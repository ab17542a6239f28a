/* The folders under handins/. Each is named for its contents, so none is ever overwritten. */
#ifndef LABKIT_SAVED_HANDINS_H
#define LABKIT_SAVED_HANDINS_H

#include "handin.h"

/* The name of the folder for these files, to free. */
char *saved_handin_name(const struct handin *handin);

/* The digest of the sources and headers, to free. */
char *saved_handin_code_digest(const struct handin *handin, const struct names *student_files);

void saved_handin_write(const char *out, const char *folder, const struct handin *handin);

struct handin saved_handin_read(const char *out, const char *folder,
                                const struct names *student_files);

/* Copies in what only the earlier hand-in has, and adds the names of the sources and answers among
 * that. */
void saved_handin_fill_gaps(struct handin *handin, const struct handin *earlier,
                            struct names *filled);

bool saved_handin_differ(const struct handin *left, const struct handin *right,
                         enum file_kind kind);

#endif
