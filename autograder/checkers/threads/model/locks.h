/* What a condition variable needs of a mutex. */
#ifndef LABKIT_LOCKS_H
#define LABKIT_LOCKS_H

#include "objects.h"

/* Each returns 0 or an error number, as its pthread function does. */
int locks_take(struct object *lock, int64_t deadline);
int locks_give(struct object *lock);

#endif
