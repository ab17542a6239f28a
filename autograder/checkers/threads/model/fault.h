/* Ends a schedule with a fault, and builds the words that explain it. */
#ifndef LABKIT_FAULT_H
#define LABKIT_FAULT_H

#include "model.h"

#define PRINTS(position) __attribute__((format(printf, position, (position) + 1)))

/* Adds to the text. */
void fault_say(const char *format, ...) PRINTS(1);

/* For a %s: they become "queue.c:41" and the code on that line. Each lasts for some 30 more calls.
 */
const char *fault_place(struct site site);
const char *fault_source(struct site site);

/* Adds two lines: "  NAME  VERB at queue.c:41REST", and the code under it. */
void fault_say_thread(const struct thread *thread, const char *verb, struct site site,
                      const char *rest);

/* Ends the schedule with the text so far. */
_Noreturn void fault_end(enum fault_kind kind, uint64_t signature);

/* fault_say, then fault_end. */
_Noreturn void fault_raise(enum fault_kind kind, const char *format, ...) PRINTS(2);

/* Ends the schedule with "THREAD calls CALL at PLACE, " and the rest. */
_Noreturn void fault_misuse(const char *format, ...) PRINTS(1);

/* From now on a crash completes the record, with the thread's name for its text and the signal
 * for its signature, and ends the process. */
void fault_watch_crashes(void);

#endif
