/* Draws who writes which bytes of a cache line. Such a picture takes the place of the lanes. */
#ifndef LABKIT_LINES_H
#define LABKIT_LINES_H

#include "checkers/core/sites.h"

enum {
    LINE_BYTES = 64
};

/* Forgets all writes. */
void lines_begin(void);

/* While model.is_drawn, for a write within one line. Each thread's first are kept, and those that
 * are `of_interest`. */
void lines_note_write(uintptr_t address, size_t size, struct site site, bool of_interest);

/* The line that starts there, as a fault; or each thread's busiest line. Either leaves the picture
 * as it is if it has no such writes. */
void lines_draw_contended(uintptr_t line);
void lines_draw_busiest(void);

#endif
