/* Explains a deadlock: who waits where, for what, held by whom. */
#ifndef LABKIT_DEADLOCK_H
#define LABKIT_DEADLOCK_H

/* For a %s: a line or two for each thread that has not ended. */
const char *deadlock_describe_threads(void);

/* Ends a schedule in which no thread can move, as a deadlock or a lost wake-up. */
_Noreturn void deadlock_raise(void);

#endif
