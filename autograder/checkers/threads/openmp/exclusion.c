/* critical, the atomic updates that take a lock, and OpenMP's locks: all on the model's mutexes. */
#include "checkers/threads/model/describe.h"
#include "checkers/threads/model/locks.h"
#include "team.h"

#include <pthread.h>

static void *unnamed_section;
static void *atomic_section;

/* gcc gives each name a variable, which starts as NULL. */
static struct object *section(void **variable, const char *cell)
{
    if (!*variable)
        objects_create(OBJECT_CRITICAL, variable);
    return objects_step(OBJECT_CRITICAL, variable, cell);
}

RUNTIME(void, GOMP_critical_start, void)
{
    ENTER("omp critical");
    locks_take(section(&unnamed_section, "critical"), NEVER);
}

RUNTIME(void, GOMP_critical_end, void)
{
    ENTER("omp critical");
    locks_give(section(&unnamed_section, "ends critical"));
}

RUNTIME(void, GOMP_critical_name_start, void **name)
{
    ENTER("omp critical");
    locks_take(section(name, "critical"), NEVER);
}

RUNTIME(void, GOMP_critical_name_end, void **name)
{
    ENTER("omp critical");
    locks_give(section(name, "ends critical"));
}

/* For a reduction of an array or of several variables, and an atomic of an unusual type. */
RUNTIME(void, GOMP_atomic_start, void)
{
    ENTER("omp atomic");
    locks_take(section(&atomic_section, "combines its result"), NEVER);
}

RUNTIME(void, GOMP_atomic_end, void)
{
    ENTER("omp atomic");
    locks_give(section(&atomic_section, NULL));
}

#define LOCK_FUNCTIONS(name, type)                                                                 \
    RUNTIME(void, omp_init_##name, void *lock)                                                     \
    {                                                                                              \
        ENTER("omp_init_" #name);                                                                  \
        objects_create(OBJECT_OPENMP_LOCK, lock)->variety = type;                                  \
    }                                                                                              \
    RUNTIME(void, omp_destroy_##name, void *lock)                                                  \
    {                                                                                              \
        ENTER("omp_destroy_" #name);                                                               \
        objects_destroy(OBJECT_OPENMP_LOCK, lock);                                                 \
    }                                                                                              \
    RUNTIME(void, omp_set_##name, void *lock)                                                      \
    {                                                                                              \
        ENTER("omp_set_" #name);                                                                   \
        locks_take(objects_step(OBJECT_OPENMP_LOCK, lock, "lock"), NEVER);                         \
    }                                                                                              \
    RUNTIME(void, omp_unset_##name, void *lock)                                                    \
    {                                                                                              \
        ENTER("omp_unset_" #name);                                                                 \
        if (locks_give(objects_step(OBJECT_OPENMP_LOCK, lock, "unlock")) != 0)                     \
            raise_misuse("on a lock that it does not hold.");                                      \
    }                                                                                              \
    RUNTIME(int, omp_test_##name, void *variable)                                                  \
    {                                                                                              \
        ENTER("omp_test_" #name);                                                                  \
        struct object *lock = objects_step(OBJECT_OPENMP_LOCK, variable, "try lock");              \
        return locks_take(lock, NO_WAIT) == 0 ? (int)lock->count : 0;                              \
    }

LOCK_FUNCTIONS(lock, PTHREAD_MUTEX_DEFAULT)
LOCK_FUNCTIONS(nest_lock, PTHREAD_MUTEX_RECURSIVE)
