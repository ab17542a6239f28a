/* What no scored test of this lab allows. */
#ifndef FORBIDDEN_H
#define FORBIDDEN_H

#include "checkers/threads/schedules.h"

static inline void forbid_rwlock(void)
{
    schedules_forbid("pthread_rwlock", "Build the lock from semaphores and mutexes.");
}

#endif
