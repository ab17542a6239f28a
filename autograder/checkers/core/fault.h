/* How every checker stops the checked code when it finds something wrong. Raising a fault takes no
 * heap and runs no addr2line, so it works in a signal handler and in each of thousands of
 * schedules. marks_resolve then makes a finding of the one that is to be shown. */
#ifndef LABKIT_FAULT_H
#define LABKIT_FAULT_H

#include "marks.h"

enum {
    MAX_FAULT_LENGTH = 8192
};

/* It holds no pointer, so it can pass between processes. */
struct fault {
    enum finding_kind kind;      /* FINDING_LIMIT proves nothing against a whole program. */
    uint64_t signature;          /* Equal for two runs of a program that fail in the same way. */
    char text[MAX_FAULT_LENGTH]; /* With marks. */
};

/* Each checker defines this. It may add its own context, and ends the run. */
_Noreturn void fault_deliver(const struct fault *fault);

/* The first takes the format for the signature. */
_Noreturn void fault_raise(enum finding_kind kind, const char *format, ...) PRINTS(2);
_Noreturn void fault_raise_as(enum finding_kind kind, uint64_t signature, const char *format, ...)
    PRINTS(3);

/* While this is set, a fault calls it first. It ends the test as passed. */
extern void (*fault_excuse)(void);

/* `who` names the thread or rank that is running. With the second, a crash is a fault from now on.
 */
void fault_name_running(const char *(*who)(void));
void fault_catch_crashes(const char *(*who)(void));

/* For a %s: a row with who is running, and the checked code's line that led to the call
 * with this return address. */
const char *fault_line(const void *caller);

/* What may explain a later fault, and so is added to it. */
enum note {
    NOTE_FAILED_CALL,
    NOTE_UNSET_READ,
    NOTE_COUNT
};
void fault_set_note(enum note note, const char *marked);

/* All the notes, with their marks. Empty if there is none. */
const char *fault_notes(void);

/* Spells out the marks in a text that is handed to a test, and returns it, or NULL if it is empty.
 */
const char *fault_show(struct text *text);

/* For a CHECK that failed. If its message quotes the latest text from fault_show, the lines in that
 * text are to blame. */
_Noreturn void fault_raise_check(const char *preface, const char *message, uint64_t signature);

#endif
