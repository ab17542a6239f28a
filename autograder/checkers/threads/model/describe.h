/* The words about threads that many faults share. */
#ifndef LABKIT_DESCRIBE_H
#define LABKIT_DESCRIBE_H

#include "model.h"

/* For a %s. Two rows: "  NAME  VERB at queue.c:41REST", and the code under it. */
const char *describe_thread(const struct thread *thread, const char *verb, struct site site,
                            const char *rest);

/* Ends the schedule with "THREAD calls CALL at PLACE, " and the rest. */
_Noreturn void raise_misuse(const char *format, ...) PRINTS(1);

#endif
