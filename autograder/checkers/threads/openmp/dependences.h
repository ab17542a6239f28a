/* The depend clauses of sibling tasks. Tasks on one address take tickets in the order they were
 * made: a writer waits for all before it, and a reader for all up to the last writer. */
#ifndef LABKIT_DEPENDENCES_H
#define LABKIT_DEPENDENCES_H

#include <stdbool.h>

struct dependence; /* What one task waits for: a list, or NULL. */
struct address;    /* What the children of one task have named so far: a list, or NULL. */

/* Reads gcc's form of the clauses. */
struct dependence *dependences_add(struct address **siblings, void *const *clauses);

bool dependences_met(const struct dependence *list);

/* For the thread that runs the task to call, before and after. */
void dependences_acquire(const struct dependence *list);
void dependences_release(const struct dependence *list);

#endif
