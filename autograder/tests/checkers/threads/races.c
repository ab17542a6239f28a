/* Plain accesses, and what does and does not order them. */
#include "cases.h"

static int data;
static char bytes[8];
static struct wide {
    long fields[12];
} wide, wide_copy;
static pthread_mutex_t mutexes[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spinlock;
static pthread_barrier_t barrier;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t key;
static int *block;

THREAD(set_data)
{
    data = 1;
}

THREAD(get_data)
{
    bytes[id] = (char)data;
}

CASE(both_lines, 1, "Data race", "data = 1;", "bytes[id] = (char)data;")
{
    together(set_data, get_data, NULL);
}

CASE(readers_and_neighbouring_bytes, 0)
{
    data = 7;
    together(get_data, get_data, get_data);
    assert(bytes[0] + bytes[1] + bytes[2] == 21);
}

THREAD(copy_wide)
{
    wide_copy = wide;
}

THREAD(set_field)
{
    wide.fields[11] = 1;
}

THREAD(clear_wide)
{
    memset(&wide, 0, sizeof wide);
}

CASE(struct_copy, 1, "Data race", "wide_copy = wide;")
{
    together(copy_wide, set_field, NULL);
}

CASE(through_memset, 1, "Data race", "memset(&wide")
{
    together(clear_wide, set_field, NULL);
}

THREAD(add_under_own_mutex)
{
    pthread_mutex_lock(&mutexes[id]);
    data++;
    pthread_mutex_unlock(&mutexes[id]);
}

CASE(different_mutexes, 1, "Data race", "data++;")
{
    together(add_under_own_mutex, add_under_own_mutex, NULL);
}

THREAD(add_between_sections)
{
    pthread_mutex_lock(&mutexes[0]);
    pthread_mutex_unlock(&mutexes[0]);
    data += 2;
    pthread_mutex_lock(&mutexes[0]);
    pthread_mutex_unlock(&mutexes[0]);
}

CASE(hidden_when_threads_take_turns, 1, "Data race", "data += 2;")
{
    together(add_between_sections, add_between_sections, NULL);
}

THREAD(nap_then_get)
{
    sleep(1);
    get_data(id);
}

CASE(sleep_orders_nothing, 1, "Data race")
{
    together(set_data, nap_then_get, NULL);
}

THREAD(add_under_each_lock)
{
    const struct timespec deadline = after_milliseconds(5000);
    if (id == 0)
        pthread_mutex_lock(&mutexes[0]);
    else if (id == 1)
        assert(pthread_mutex_timedlock(&mutexes[0], &deadline) == 0);
    while (id == 2 && pthread_mutex_trylock(&mutexes[0]) == EBUSY)
        sched_yield();
    data++;
    pthread_mutex_unlock(&mutexes[0]);
    pthread_spin_lock(&spinlock);
    bytes[0]++;
    pthread_spin_unlock(&spinlock);
}

CASE(locks_order, 0)
{
    pthread_spin_init(&spinlock, PTHREAD_PROCESS_PRIVATE);
    together(add_under_each_lock, add_under_each_lock, add_under_each_lock);
    assert(data == 3 && bytes[0] == 3);
}

THREAD(read_shared)
{
    pthread_rwlock_rdlock(&rwlock);
    get_data(id);
    pthread_barrier_wait(&barrier); /* Both readers are inside at once. */
    pthread_rwlock_unlock(&rwlock);
}

THREAD(write_exclusive)
{
    pthread_rwlock_wrlock(&rwlock);
    data++;
    pthread_rwlock_unlock(&rwlock);
}

THREAD(write_under_read_lock)
{
    pthread_rwlock_rdlock(&rwlock);
    data--;
    pthread_rwlock_unlock(&rwlock);
}

CASE(rwlock_orders, 0)
{
    pthread_barrier_init(&barrier, NULL, 2);
    together(read_shared, read_shared, write_exclusive);
}

CASE(read_lock_does_not, 1, "Data race", "data--;")
{
    together(write_under_read_lock, write_under_read_lock, NULL);
}

THREAD(two_barriers_a_round)
{
    for (int round = 0; round < 2; round++) {
        bytes[id] = (char)round;
        const int role = pthread_barrier_wait(&barrier);
        if (role == PTHREAD_BARRIER_SERIAL_THREAD)
            data++;
        assert(bytes[1 - id] == round);
        pthread_barrier_wait(&barrier);
    }
}

THREAD(one_barrier_a_round)
{
    for (int round = 0; round < 2; round++) {
        bytes[id] = (char)round;
        pthread_barrier_wait(&barrier);
        bytes[2 + id] = bytes[1 - id];
    }
}

CASE(barrier_orders, 0)
{
    pthread_barrier_init(&barrier, NULL, 2);
    together(two_barriers_a_round, two_barriers_a_round, NULL);
    assert(data == 2);
}

CASE(barrier_missing, 1, "Data race", "bytes[1 - id]")
{
    pthread_barrier_init(&barrier, NULL, 2);
    together(one_barrier_a_round, one_barrier_a_round, NULL);
}

static void initialise(void)
{
    sched_yield();
    data++;
    pthread_key_create(&key, free);
}

THREAD(use_once_key_and_errno)
{
    pthread_once(&once, initialise);
    assert(data == 1);
    int *own = malloc(sizeof *own);
    *own = errno = id;
    pthread_setspecific(key, own);
    printf("thread %d\n", id);
    errno = id;
    sched_yield();
    assert(errno == id && *(int *)pthread_getspecific(key) == id);
}

CASE(once_keys_errno_and_printf, 0, "thread 2")
{
    together(use_once_key_and_errno, use_once_key_and_errno, use_once_key_and_errno);
}

THREAD(use_block)
{
    *block = 1;
}

THREAD(free_block)
{
    sched_yield();
    free(block);
}

CASE(free_beside_use, 1, "*block = 1;", "free")
{
    block = malloc(sizeof *block);
    together(use_block, free_block, NULL);
}

static void *read_argument(void *argument)
{
    return *(int *)argument > 5 ? argument : NULL;
}

CASE(loop_index_by_address, 1, "Data race", "*(int *)argument")
{
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, read_argument, &i);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
}
