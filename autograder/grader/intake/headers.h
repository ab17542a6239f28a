/* Takes a student's own headers, and any other file that their sources include. */
#ifndef LABKIT_HEADERS_H
#define LABKIT_HEADERS_H

#include "handin.h"

bool headers_has_ending(const char *path);

/* The sources have been taken from `scan`. The parts are searched again if one includes a
 * file that the scan did not want. */
void headers_take(struct handin *handin, const struct manifest *manifest, struct scan *scan,
                  const struct part *parts, size_t count);

#endif
