/* Thread-specific data. A key is not reused within a schedule. */
#include "keys.h"

#include "describe.h"

#include <limits.h>
#include <pthread.h>

static struct {
    void (*destructor)(void *);
    bool live;
} keys[MAX_KEYS];
static pthread_key_t key_count;

static pthread_key_t checked(pthread_key_t key)
{
    if (key >= key_count || !keys[key].live)
        raise_misuse("with a key that was never created, or has been deleted.");
    return key;
}

REPLACE(int, pthread_key_create, pthread_key_t *key, void (*destructor)(void *))
{
    ENTER("pthread_key_create");
    if (key_count == MAX_KEYS)
        fault_raise(FINDING_LIMIT, "The checker follows at most %d thread-specific keys.",
                    MAX_KEYS);
    keys[key_count].destructor = destructor;
    keys[key_count].live = true;
    *key = key_count++;
    return 0;
}

REPLACE(int, pthread_key_delete, pthread_key_t key)
{
    ENTER("pthread_key_delete");
    keys[checked(key)].live = false;
    return 0;
}

REPLACE(int, pthread_setspecific, pthread_key_t key, const void *value)
{
    struct thread *self = ENTER("pthread_setspecific");
    self->specific[checked(key)] = (void *)value;
    return 0;
}

REPLACE(void *, pthread_getspecific, pthread_key_t key)
{
    const struct thread *self = ENTER("pthread_getspecific");
    return self->specific[checked(key)];
}

void keys_destroy_values(void)
{
    for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; round++) {
        for (pthread_key_t key = 0; key < key_count; key++) {
            void *value = model.self->specific[key];
            model.self->specific[key] = NULL;
            if (value && keys[key].live && keys[key].destructor)
                keys[key].destructor(value);
        }
    }
}
