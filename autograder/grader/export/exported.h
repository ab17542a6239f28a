/* A filled gradebook has no room for a mark of ours, so the output folder keeps the digest of each
 * in exports.json. */
#ifndef LABKIT_EXPORTED_H
#define LABKIT_EXPORTED_H

#include "lib/text.h"

/* Writes a private file. Ends the program if `to` is there already, unless it is an export of this
 * folder's that nobody has edited. */
void exported_write(const char *out, const char *to, const struct text *contents);

#endif
