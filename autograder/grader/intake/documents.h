/* Takes what a student has handed in for people to read, and names all that was not taken. */
#ifndef LABKIT_DOCUMENTS_H
#define LABKIT_DOCUMENTS_H

#include "handin.h"

bool documents_is_plot(const char *path);
bool documents_has_ending(const char *path);

/* Takes the plots and documents that are left in the scan. */
void documents_take(struct handin *handin, const struct manifest *manifest, struct scan *scan);

void documents_note_rest(struct handin *handin, const struct manifest *manifest,
                         const struct scan *scan);

#endif
