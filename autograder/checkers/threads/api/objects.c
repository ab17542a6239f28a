/* What synchronisation objects share: being made, found and destroyed, waiting, and locking. */
#include "objects.h"

#include "cancellation.h"
#include "checkers/threads/detectors/heap.h"
#include "checkers/threads/detectors/lifetimes.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/drawing/lanes.h"
#include "checkers/threads/scheduler/scheduler.h"

#include <errno.h>
#include <pthread.h>

enum {
    /* A token is this plus the object's index. It fits the smallest variables, of 4 bytes. */
    FIRST_TOKEN = 0x1b7e * MAX_OBJECTS,
    /* gcc puts a short critical section in the same basic block as the code before it. Without a
     * cost of its own it would be held for no time, and no thread would ever queue for it. */
    WORK_TO_TAKE = 5
};

struct object *objects_create(enum object_kind kind, volatile void *variable)
{
    if (model.object_count == MAX_OBJECTS)
        fault_raise_as(FINDING_LIMIT, OUT_OF_ROOM,
                       "The checker follows at most %d locks and the like.", MAX_OBJECTS);
    const uint32_t token = FIRST_TOKEN + model.object_count;
    heap_check((void *)variable, sizeof token, "initialises it", model.self->site);
    progress_finish_write();
    memcpy((void *)variable, &token, sizeof token);

    struct object *object = &model.objects[model.object_count++];
    *object =
        (struct object){.kind = kind, .address = (void *)variable, .made_at = model.self->site};
    if (kind == OBJECT_RWLOCK)
        object->read_locks = SCRATCH_ARRAY(uint16_t, MAX_THREADS);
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
        int attribute;
    } known[] = {{&mutex, sizeof mutex, OBJECT_MUTEX, PTHREAD_MUTEX_DEFAULT},
                 {&recursive, sizeof recursive, OBJECT_MUTEX, PTHREAD_MUTEX_RECURSIVE},
                 {&checking, sizeof checking, OBJECT_MUTEX, PTHREAD_MUTEX_ERRORCHECK},
                 {&rwlock, sizeof rwlock, OBJECT_RWLOCK, 0},
                 {&condition, sizeof condition, OBJECT_CONDITION, 0},
                 {&once, sizeof once, OBJECT_ONCE, 0}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (known[i].kind == kind && memcmp(variable, known[i].bytes, known[i].size) == 0) {
            struct object *object = objects_create(kind, variable);
            object->attribute = known[i].attribute;
            return object;
        }
    }
    return NULL;
}

void objects_check(const struct object *object)
{
    heap_check(object->address, 1, "uses it", model.self->site);
    if (object->destroyed_at.address != 0)
        raise_misuse("on a %s that was destroyed at %s.", object_kind_name(object->kind),
                     mark_site(object->destroyed_at));
}

struct object *objects_find(enum object_kind kind, void *variable)
{
    uint32_t token;
    heap_check(variable, sizeof token, "uses it", model.self->site);
    const uint32_t owner = context_stack_owner(variable);
    if (owner < model.thread_count)
        lifetimes_check_stack(&model.threads[owner], variable, "uses it", model.self->site);
    memcpy(&token, variable, sizeof token);
    const uint32_t index = token - FIRST_TOKEN;
    const bool known = index < model.object_count && model.objects[index].kind == kind;
    struct object *object = known ? &model.objects[index] : adopt(kind, variable);
    if (!object)
        raise_misuse("on a %s that was never initialised.", object_kind_name(kind));
    if (object->address != variable)
        raise_misuse("on a copy of a %s. Only the original works: pass a pointer to it.",
                     object_kind_name(kind));
    objects_check(object);
    return object;
}

struct object *objects_step(enum object_kind kind, volatile void *variable, const char *label)
{
    scheduler_step(label, (void *)variable);
    struct object *object = objects_find(kind, (void *)variable);
    if (model.self->event)
        memcpy(model.self->event->object, object->name, sizeof object->name);
    if (model.is_drawn)
        lanes_aim((struct target){.object = object});
    return object;
}

int objects_destroy(enum object_kind kind, volatile void *variable)
{
    struct object *object = objects_step(kind, variable, NULL);
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (thread_sleeps_on(&model.threads[i], object))
            raise_misuse("while %s waits for that %s at %s.", thread_name(&model.threads[i]),
                         object_kind_name(kind), mark_site(model.threads[i].site));
    if (kind <= OBJECT_RWLOCK && object->count != 0)
        raise_misuse("while that %s is still held, from %s.", object_kind_name(kind),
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
    const bool can_cancel = object->kind == OBJECT_SEMAPHORE && deadline != NO_WAIT;
    if (can_cancel)
        cancellation_point();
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
        if (can_cancel)
            cancellation_point();
        scheduler_sleep(WAIT_OBJECT, object, deadline);
        objects_check(object);
    }
    scheduler_outcome(OBJECT_GOT);
    return 0;
}

static bool is_free(const struct object *lock)
{
    return lock->count == 0;
}

/* Any waiter, or a newcomer, may get a lock next. */
int objects_lock(struct object *lock, int64_t deadline)
{
    struct thread *self = model.self;
    if (lock->holder == self && lock->attribute == PTHREAD_MUTEX_RECURSIVE) {
        objects_set_count(lock, lock->count + 1);
        return 0;
    }
    if (lock->holder == self && lock->attribute == PTHREAD_MUTEX_ERRORCHECK && deadline != NO_WAIT)
        return EDEADLK;
    const int error = objects_await(lock, is_free, deadline);
    if (error == 0) {
        objects_set_count(lock, 1);
        self->locks_held++;
        self->work += WORK_TO_TAKE;
        self->elapsed += WORK_TO_TAKE;
        self->last_lock = lock;
        lock->holder = self;
        lock->taken_in_call = self->looping.calls;
        lock->taken_at = self->site;
        scheduler_acquire(&lock->clock);
        scheduler_acquire(&lock->readers_clock);
        if (model.is_drawn)
            lanes_hold(lock);
    }
    return error;
}

int objects_unlock(struct object *lock)
{
    const char *kind = object_kind_name(lock->kind);
    if (lock->holder != model.self && lock->attribute != PTHREAD_MUTEX_DEFAULT)
        return EPERM;
    if (!lock->holder)
        raise_misuse("on a %s that it does not hold.", kind);
    if (lock->holder != model.self)
        raise_misuse("on a %s that %s locked at %s.\nOnly the thread that locked it may unlock it; "
                     "a semaphore has no such rule.",
                     kind, thread_name(lock->holder), mark_site(lock->taken_at));
    objects_set_count(lock, lock->count - 1);
    if (lock->count == 0) {
        model.self->locks_held--;
        model.self->counts.unlocks++;
        lock->holder = NULL;
        if (model.is_drawn)
            lanes_release(lock);
        scheduler_release(&lock->clock);
        (lock->kind == OBJECT_RWLOCK ? scheduler_wake_all : scheduler_offer)(lock);
    }
    return 0;
}
