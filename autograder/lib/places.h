/* From addresses in a program to lines of the student's files. */
#ifndef LABKIT_PLACES_H
#define LABKIT_PLACES_H

#include "text.h"

#include <stdint.h>

struct place {
    char *path; /* As the compiler saw it. Empty if unknown. */
    int line;
};

/* Looks up count code addresses with addr2line. The caller ends the result with places_free. */
struct place *places_find(const char *program, const uintptr_t *addresses, size_t count);

/* The same, in the calling program. */
struct place *places_find_own(const uintptr_t *addresses, size_t count);

void places_free(struct place *places, size_t count);

/* Reads "PATH:LINE". The caller frees the path. */
struct place place_parse(const char *string, size_t length);

/* Whether the place is in a file that the build took from the student. */
bool place_is_students(const struct place *place);

/* Whether it is a line of the checked code: the student's files, or all of a whole program but the
 * kit and the system's headers. */
bool place_is_checked(const struct place *place, bool is_program);

/* Adds "queue.c:41". */
void place_add_name(struct text *text, const struct place *place);

/* Adds the code on that line, without its indentation or a comment behind it, cut to `most`
 * bytes. */
enum {
    USUAL_SOURCE_LENGTH = 72
};
void place_add_source(struct text *text, const struct place *place, size_t most);

/* Adds the name, then the code, and ends the line. */
void place_add_line(struct text *text, const struct place *place);

#endif
