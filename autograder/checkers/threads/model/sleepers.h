/* Says who waits where, for what, held by whom. */
#ifndef LABKIT_SLEEPERS_H
#define LABKIT_SLEEPERS_H

/* For a %s: a line or two for each thread that has not ended. */
const char *sleepers_describe(void);

/* Ends a schedule in which no thread can move, as a deadlock or a lost wake-up. */
_Noreturn void sleepers_report_deadlock(void);

#endif
