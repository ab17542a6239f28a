/* critical, the atomic updates that take a lock, and OpenMP's locks: all on the model's mutexes. */
#include "checkers/threads/api/objects.h"
#include "team.h"

#include <pthread.h>

static void *unnamed_section;
static void *atomic_section;

/* gcc gives each name a variable, which starts as NULL. */
static struct object *section(void **variable, const char *label)
{
    if (!*variable)
        objects_create(OBJECT_CRITICAL, variable);
    return objects_step(OBJECT_CRITICAL, variable, label);
}

#define SECTION(name, call, variable, entering, leaving, ...)                                      \
    RUNTIME(void, GOMP_##name##_start, __VA_ARGS__)                                                \
    {                                                                                              \
        ENTER(call);                                                                               \
        objects_lock(section(variable, entering), NEVER);                                          \
    }                                                                                              \
    RUNTIME(void, GOMP_##name##_end, __VA_ARGS__)                                                  \
    {                                                                                              \
        ENTER(call);                                                                               \
        objects_unlock(section(variable, leaving));                                                \
    }

SECTION(critical, "omp critical", &unnamed_section, "critical", "ends critical", void)
SECTION(critical_name, "omp critical", name, "critical", "ends critical", void **name)

/* For a reduction of an array or of several variables, and an atomic of an unusual type. */
SECTION(atomic, "omp atomic", &atomic_section, "combines its result", NULL, void)

#define LOCK_FUNCTIONS(name, type)                                                                 \
    RUNTIME(void, omp_init_##name, void *lock)                                                     \
    {                                                                                              \
        ENTER("omp_init_" #name);                                                                  \
        objects_create(OBJECT_OPENMP_LOCK, lock)->attribute = type;                                \
    }                                                                                              \
    RUNTIME(void, omp_destroy_##name, void *lock)                                                  \
    {                                                                                              \
        ENTER("omp_destroy_" #name);                                                               \
        objects_destroy(OBJECT_OPENMP_LOCK, lock);                                                 \
    }                                                                                              \
    RUNTIME(void, omp_set_##name, void *lock)                                                      \
    {                                                                                              \
        ENTER("omp_set_" #name);                                                                   \
        objects_lock(objects_step(OBJECT_OPENMP_LOCK, lock, "lock"), NEVER);                       \
    }                                                                                              \
    RUNTIME(void, omp_unset_##name, void *lock)                                                    \
    {                                                                                              \
        ENTER("omp_unset_" #name);                                                                 \
        if (objects_unlock(objects_step(OBJECT_OPENMP_LOCK, lock, "unlock")) != 0)                 \
            raise_misuse("on a lock that it does not hold.");                                      \
    }                                                                                              \
    RUNTIME(int, omp_test_##name, void *variable)                                                  \
    {                                                                                              \
        ENTER("omp_test_" #name);                                                                  \
        struct object *lock = objects_step(OBJECT_OPENMP_LOCK, variable, "try lock");              \
        return objects_lock(lock, NO_WAIT) == 0 ? (int)lock->count : 0;                            \
    }

LOCK_FUNCTIONS(lock, PTHREAD_MUTEX_DEFAULT)
LOCK_FUNCTIONS(nest_lock, PTHREAD_MUTEX_RECURSIVE)
