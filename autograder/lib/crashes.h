/* Catching a crash, and saying what it means. */
#ifndef LABKIT_CRASHES_H
#define LABKIT_CRASHES_H

#include "text.h"

#include <stdint.h>

/* Has handler called, on a spare stack, for each signal that a crash raises. */
void crashes_catch(void (*handler)(int));

/* The slow part of crashes_catch, for a process to do once for all its children. */
void crashes_prepare(void);

/* Gives the calling thread a spare stack, so that an overflow of its own is caught too. */
void crashes_spare_stack(void);

/* For a signal handler to call itself. Stores an address within the interrupted instruction, then
 * within each call that led to it, and returns how many. */
size_t crashes_trace(uintptr_t *addresses, size_t most);

/* Whether the process died of a signal that no fault in its code raises. */
bool crashes_was_killed(int wait_status);

/* Adds "Crashed (NAME): its usual causes." */
void crashes_explain(struct text *text, int signal_number);

/* The parts of that, for a handler that must not use the heap. */
#define CRASH_FORMAT "Crashed (%s): %s.\n"
const char *crashes_meaning(int signal_number);

#endif
