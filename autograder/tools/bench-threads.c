/* Small right programs for bench-checkers.sh, none with a weak atomic. The first argument names
 * one, and a second says how many turns each thread takes. */
#include <assert.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    THREADS = 4,
    USUAL_TURNS = 4,
    ITEMS = 64
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static sem_t semaphore;
static atomic_int is_locked;
static int total;
static long turns;

static void with_mutex(int id)
{
    (void)id;
    pthread_mutex_lock(&mutex);
    total++;
    pthread_mutex_unlock(&mutex);
}

static void with_condition(int id)
{
    pthread_mutex_lock(&mutex);
    while (total % THREADS != id)
        pthread_cond_wait(&changed, &mutex);
    total++;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
}

static void with_semaphore(int id)
{
    (void)id;
    sem_wait(&semaphore);
    total++;
    sem_post(&semaphore);
}

static void with_spinlock(int id)
{
    (void)id;
    while (atomic_exchange(&is_locked, 1))
        continue;
    total++;
    atomic_store(&is_locked, 0);
}

static void (*count)(int id);

static void *take_turns(void *id)
{
    for (long turn = 0; turn < turns; turn++)
        count(*(const int *)id);
    return NULL;
}

static void run_threads(void)
{
    pthread_t threads[THREADS];
    int ids[THREADS];
    sem_init(&semaphore, 0, 1);
    for (int i = 0; i < THREADS; i++) {
        ids[i] = i;
        pthread_create(&threads[i], NULL, take_turns, &ids[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    assert(total == THREADS * turns);
}

static void run_openmp(void)
{
#pragma omp parallel for schedule(dynamic, 4) reduction(+ : total)
    for (int i = 0; i < ITEMS; i++)
        total++;
    assert(total == ITEMS);
}

int main(int argc, char **argv)
{
    const char *kind = argc > 1 ? argv[1] : "";
    turns = argc > 2 ? strtol(argv[2], NULL, 10) : USUAL_TURNS;
    count = strcmp(kind, "mutex") == 0       ? with_mutex
            : strcmp(kind, "condition") == 0 ? with_condition
            : strcmp(kind, "semaphore") == 0 ? with_semaphore
                                             : with_spinlock;
    if (strcmp(kind, "openmp") == 0)
        run_openmp();
    else
        run_threads();
    return 0;
}
