/* Explains a deadlock: who waits where, for what, held by whom. */
#ifndef LABKIT_DEADLOCK_H
#define LABKIT_DEADLOCK_H

/* For a %s: a line or two for each thread that has not ended. Of many that are at one line, only
 * the first few are shown. */
const char *deadlock_describe_threads(void);

/* The same for those that could still move, but for the test's own. */
const char *deadlock_describe_loops(void);

/* Ends a schedule in which no thread can move, as a deadlock or a lost wake-up. */
_Noreturn void deadlock_raise(void);

#endif
