/* What all synchronisation objects share: their lives, and waiting for them. */
#include "objects.h"

#include "describe.h"
#include "heap.h"
#include "progress.h"
#include "scheduler.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

/* A token fits the smallest variables, which have 4 bytes. */
enum {
    INDEX_BITS = 18,
    MAX_OBJECTS = 1 << INDEX_BITS,
    TOKEN_MARK = 0x1b7e
};

static struct object *objects;
static uint32_t object_count;

void objects_prepare(void)
{
    objects = reserve_memory(MAX_OBJECTS * sizeof *objects);
}

const char *objects_kind_name(enum object_kind kind)
{
    static const char *const names[] = {
        "",       "mutex",     "spinlock",           "critical section", "lock",
        "rwlock", "semaphore", "condition variable", "barrier",          "pthread_once_t"};
    return names[kind];
}

struct object *objects_create(enum object_kind kind, volatile void *variable)
{
    if (object_count == MAX_OBJECTS)
        fault_raise(FINDING_LIMIT, "The checker follows at most %d locks and the like.",
                    MAX_OBJECTS);
    const uint32_t token = (uint32_t)TOKEN_MARK << INDEX_BITS | object_count;
    heap_check((void *)variable, sizeof token, "initialises it", model.self->site);
    progress_finish_write();
    memcpy((void *)variable, &token, sizeof token);

    struct object *object = &objects[object_count++];
    memset(object, 0, offsetof(struct object, clock));
    object->kind = kind;
    object->made_at = model.self->site;
    object->address = (void *)variable;
    object->clock.length = object->readers_clock.length = 0;
    if (kind == OBJECT_RWLOCK)
        memset(object->read_locks, 0, sizeof object->read_locks);
    return object;
}

/* An object that got its value from an initialiser such as PTHREAD_MUTEX_INITIALIZER, or NULL. */
static struct object *adopt(enum object_kind kind, void *variable)
{
    static const pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static const pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    static const pthread_mutex_t checking = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    static const pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
    static const pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    static const pthread_once_t once = PTHREAD_ONCE_INIT;
    static const struct {
        const void *bytes;
        size_t size;
        enum object_kind kind;
        int variety;
    } known[] = {{&mutex, sizeof mutex, OBJECT_MUTEX, PTHREAD_MUTEX_DEFAULT},
                 {&recursive, sizeof recursive, OBJECT_MUTEX, PTHREAD_MUTEX_RECURSIVE},
                 {&checking, sizeof checking, OBJECT_MUTEX, PTHREAD_MUTEX_ERRORCHECK},
                 {&rwlock, sizeof rwlock, OBJECT_RWLOCK, 0},
                 {&condition, sizeof condition, OBJECT_CONDITION, 0},
                 {&once, sizeof once, OBJECT_ONCE, 0}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (known[i].kind == kind && memcmp(variable, known[i].bytes, known[i].size) == 0) {
            struct object *object = objects_create(kind, variable);
            object->variety = known[i].variety;
            return object;
        }
    }
    return NULL;
}

void objects_check(const struct object *object)
{
    heap_check(object->address, 1, "uses it", model.self->site);
    if (object->destroyed_at.address != 0)
        raise_misuse("on a %s that was destroyed at %s.", objects_kind_name(object->kind),
                     mark_site(object->destroyed_at));
}

struct object *objects_find(enum object_kind kind, void *variable)
{
    uint32_t token;
    heap_check(variable, sizeof token, "uses it", model.self->site);
    memcpy(&token, variable, sizeof token);
    const uint32_t index = token % MAX_OBJECTS;
    const bool known =
        token >> INDEX_BITS == TOKEN_MARK && index < object_count && objects[index].kind == kind;
    struct object *object = known ? &objects[index] : adopt(kind, variable);
    if (!object)
        raise_misuse("on a %s that was never initialised.", objects_kind_name(kind));
    if (object->address != variable)
        raise_misuse("on a copy of a %s. Only the original works: pass a pointer to it.",
                     objects_kind_name(kind));
    objects_check(object);
    return object;
}

struct object *objects_step(enum object_kind kind, volatile void *variable, const char *cell)
{
    scheduler_step(cell, (void *)variable);
    struct object *object = objects_find(kind, (void *)variable);
    if (model.self->event)
        memcpy(model.self->event->object, object->name, sizeof object->name);
    return object;
}

int objects_destroy(enum object_kind kind, volatile void *variable)
{
    struct object *object = objects_step(kind, variable, NULL);
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (thread_sleeps_on(&model.threads[i], object))
            raise_misuse("while %s waits for that %s at %s.", thread_name(&model.threads[i]),
                         objects_kind_name(kind), mark_site(model.threads[i].site));
    if (kind <= OBJECT_RWLOCK && object->count != 0)
        raise_misuse("while that %s is still held, from %s.", objects_kind_name(kind),
                     mark_site(object->taken_at));
    object->destroyed_at = model.self->site;
    return 0;
}

void objects_set_count(struct object *object, long count)
{
    progress_change(object, (uint64_t)object->count, (uint64_t)count);
    object->count = count;
}

int objects_await(struct object *object, bool (*is_ready)(const struct object *), int64_t deadline)
{
    if (is_ready(object))
        return 0;
    if (deadline == NO_WAIT) {
        scheduler_failed_try();
        return EBUSY;
    }
    scheduler_outcome(OBJECT_WAIT);
    model.self->counts.sleeps += object->kind != OBJECT_SPINLOCK;
    while (!is_ready(object)) {
        if (deadline <= model.now) {
            scheduler_failed_try();
            scheduler_outcome("times out");
            return ETIMEDOUT;
        }
        scheduler_sleep(WAIT_OBJECT, object, deadline);
        objects_check(object);
    }
    scheduler_outcome("gets it");
    return 0;
}

enum object_kind objects_awaited_kind(const struct thread *thread)
{
    const struct object *object = thread->awaited;
    return thread->state == THREAD_ASLEEP && thread->wait == WAIT_OBJECT ? object->kind
                                                                         : OBJECT_NONE;
}

const struct object *objects_next_held(const struct thread *thread, const struct object *previous)
{
    for (const struct object *object = previous ? previous + 1 : objects;
         object < objects + object_count; object++)
        if ((object->kind <= OBJECT_RWLOCK && object->holder == thread) ||
            (object->kind == OBJECT_RWLOCK && object->read_locks[thread->id] > 0))
            return object;
    return NULL;
}
