/* What is wrong with a run. A checker, the harness or the runner makes one, and all that is printed
 * or stored of a failure is rendered from it. */
#ifndef LABKIT_FINDING_H
#define LABKIT_FINDING_H

#include "names.h"
#include "places.h"

enum finding_kind {
    FINDING_NONE,
    FINDING_CHECK, /* A test's own CHECK failed. */
    FINDING_EXIT,  /* The program exited, or an assert failed. */
    FINDING_CRASH,
    FINDING_RACE,
    FINDING_DEADLOCK,
    FINDING_NO_PROGRESS,
    FINDING_MEMORY, /* An access out of bounds, after a free, or to what was never set. */
    FINDING_MISUSE, /* A call that its library does not allow. */
    FINDING_LIMIT,  /* More than the runner allows, or than the checker can follow. */
    FINDING_BUILD,  /* The student's code does not compile or link. */
    FINDING_NOT_RUN /* The machine is at fault. The text has the remedy. */
};

/* Starts as {0}. Its owner ends it with finding_free. */
struct finding {
    enum finding_kind kind;
    struct names sites; /* The lines of the checked code that are to blame, as "queue.c:41". */
    struct text text;
};

/* Does nothing if the line is unknown, or is there already. */
void finding_add_site(struct finding *finding, const struct place *place);

/* Whether one explanation serves for both: they are of one kind, and either read the same or have
 * the same sites. */
bool finding_same_cause(const struct finding *one, const struct finding *other);

/* Adds the text, made printable and folded for a terminal, with `indent` before each line. */
void finding_render(struct text *text, const struct finding *finding, const char *indent);

/* For passing one between processes, as a string. */
void finding_pack(struct text *packed, const struct finding *finding);
struct finding finding_unpack(const char *packed);

void finding_free(struct finding *finding);

#endif
