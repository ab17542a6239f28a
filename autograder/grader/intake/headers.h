/* Takes a student's own headers, and any other file that their sources include. */
#ifndef LABKIT_HEADERS_H
#define LABKIT_HEADERS_H

#include "taken.h"

bool headers_has_ending(const char *path);

/* The sources have been taken from `gathering`. The parts are searched again if one includes a
 * file that the gathering did not want. */
void headers_take(struct intake *intake, const struct manifest *manifest,
                  struct gathering *gathering, const struct part *parts, size_t count);

#endif
