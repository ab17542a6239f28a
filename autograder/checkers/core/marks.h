/* In a fault's text, a mark stands for a line of code that is known so far only by its address.
 * Each function that returns a string is for a %s. Its result lasts until some 3,000 more bytes of
 * them have been made. */
#ifndef LABKIT_MARKS_H
#define LABKIT_MARKS_H

#include "lib/finding.h"
#include "sites.h"

#define PRINTS(position) __attribute__((format(printf, position, (position) + 1)))

enum {
    MAX_MARKED_FRAMES = 48
};

/* Any part of a sentence, of up to 1,000 bytes. */
const char *phrase_format(const char *format, ...) PRINTS(1);

/* These become "queue.c:41". The first two blame that line, and the second adds its caller. */
const char *mark_place(uintptr_t address);
const char *mark_site(struct site site);
const char *mark_mention(uintptr_t address);

/* The code on that line. If that is unknown, a row that held nothing else is dropped. */
const char *mark_source(uintptr_t address);

/* An indented row with the place, which it blames, and the code. */
const char *mark_line(uintptr_t address);

/* Ends a row with " at", then the place and code of the innermost frame in the checked code. */
const char *mark_stack(const uintptr_t *frames, size_t count);

/* A row with the place and code of each line that has been named so far. */
const char *mark_quotes(void);

/* Stores the addresses that the text blames, up to `room` of them, and returns how many. If it
 * quotes any lines, only those count. */
size_t marks_blamed(const char *marked, uintptr_t *addresses, size_t room);

/* Spells out the marks. The lines that they blame become the finding's sites, if they are the
 * checked code's. */
struct finding marks_resolve(struct subject subject, enum finding_kind kind, const char *marked);

/* The address of the first line of the checked code that the marks blame, or 0. */
uintptr_t marks_first_blamed(struct subject subject, const char *marked);

#endif
