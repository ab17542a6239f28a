/* Mutexes, semaphores and the rest. The model keeps its own state for each, and writes a token into
 * the program's variable, by which it can tell one that was never initialised or is a copy. */
#ifndef LABKIT_OBJECTS_H
#define LABKIT_OBJECTS_H

#include "checkers/threads/model/model.h"

struct object *objects_create(enum object_kind kind, volatile void *variable);

/* Ends the schedule if the variable is not fit for use. */
struct object *objects_find(enum object_kind kind, void *variable);

/* Takes a step, with `label` in the table, then finds the object. */
struct object *objects_step(enum object_kind kind, volatile void *variable, const char *label);

/* Ends the schedule if the object has been destroyed or freed. */
void objects_check(const struct object *object);

int objects_destroy(enum object_kind kind, volatile void *variable);

void objects_set_count(struct object *object, long count);

/* The deadline of a call that does not wait at all. */
enum {
    NO_WAIT = -1
};

/* Waits until is_ready(object). Returns 0, or EBUSY or ETIMEDOUT if it gave up. */
int objects_await(struct object *object, bool (*is_ready)(const struct object *), int64_t deadline);

/* Each returns 0 or an error number, as its pthread function does. */
int objects_lock(struct object *lock, int64_t deadline);
int objects_unlock(struct object *lock);

#endif
