/* Finds what the checked code has taken and not given back. */
#ifndef LABKIT_LEAKS_H
#define LABKIT_LEAKS_H

#include "sites.h"

/* Whether the lab says LEAKS := fail. If so, the harness calls leaks_check as each test ends. */
extern bool leaks_fail_tests;

/* It is a fault if a live block cannot be reached from the checked code's static variables. Blocks
 * older than `since`, which is from blocks_next_number or 0, are excused, with all that they reach.
 */
void leaks_check(size_t since);

/* leaks_check calls this first, if a checker sets it: to wait for its threads, or to look for leaks
 * of other things. */
extern void (*leaks_check_first)(size_t since);

/* `what` is as in "A block of 8 bytes", and `never` as in "freed". */
_Noreturn void leaks_raise(const char *what, const char *never, struct site made_at);

#endif
