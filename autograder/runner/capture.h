/* Keeps the start and the end of what a test prints, in bounded memory. */
#ifndef LABKIT_CAPTURE_H
#define LABKIT_CAPTURE_H

#include "lib/text.h"

#include <stdint.h>

enum {
    CAPTURE_START_BYTES = 12288,
    CAPTURE_END_BYTES = 4096
};

/* Starts as {0}. */
struct capture {
    uint64_t total;
    char start[CAPTURE_START_BYTES];
    char end[CAPTURE_END_BYTES]; /* A ring. */
};

void capture_add(struct capture *capture, const char *bytes, size_t length);

/* Adds what was kept, made printable, with a line in place of what was not. */
void capture_write(const struct capture *capture, struct text *text);

#endif
