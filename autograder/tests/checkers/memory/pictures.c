/* Small programs for pictures-threads.bats. The argument names one. The tests find lines by their
 * text, so no two that they look for are alike. */
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum {
    ITEMS = 3,
    ADDITIONS = 5000,
    LONG_RUN = 2000
};

static pthread_mutex_t forks[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static long total;
static long slot;
static atomic_int data;
static atomic_int is_ready;
static _Alignas(64) long counts[16];
static long spacing;

static void dine(int id)
{
    pthread_mutex_lock(&forks[id]);
    pthread_mutex_lock(&forks[1 - id]);
    pthread_mutex_unlock(&forks[1 - id]);
    pthread_mutex_unlock(&forks[id]);
}

static void race(int id)
{
    if (id == 0)
        total = 1;
    else
        slot = total;
}

static void race_late(int id)
{
    for (int i = 0; i < LONG_RUN; i++) {
        pthread_mutex_lock(&forks[id]);
        counts[id]++;
        pthread_mutex_unlock(&forks[id]);
    }
    race(id);
}

static void hand_over(int id)
{
    for (int item = 1; item <= ITEMS; item++) {
        pthread_mutex_lock(&mutex);
        while ((slot != 0) != id)
            pthread_cond_wait(&changed, &mutex);
        slot = id == 0 ? item : 0;
        pthread_cond_signal(&changed);
        pthread_mutex_unlock(&mutex);
    }
}

static void publish(int id)
{
    if (id == 0) {
        atomic_store_explicit(&data, 7, memory_order_relaxed);
        atomic_store_explicit(&is_ready, 1, memory_order_relaxed);
    } else if (atomic_load_explicit(&is_ready, memory_order_relaxed)) {
        const int seen = atomic_load_explicit(&data, memory_order_relaxed);
        assert(seen == 7);
    }
}

static void crash(int id)
{
    long *const places[] = {&total, NULL};
    *places[id] = 1;
}

static void count(int id)
{
    for (int i = 0; i < ADDITIONS; i++)
        counts[id * spacing]++;
}

static void (*body)(int id);

static void *run_body(void *id)
{
    body(*(const int *)id);
    return NULL;
}

static void run_pair(void (*function)(int id))
{
    pthread_t threads[2];
    int ids[2] = {0, 1};
    body = function;
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, run_body, &ids[i]);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
}

static void share_loop(void)
{
#pragma omp parallel for schedule(dynamic, 2) num_threads(3)
    for (int i = 0; i < 8; i++) {
#pragma omp critical(sum)
        total += i;
    }
}

static void make_tasks(void)
{
#pragma omp parallel num_threads(3)
#pragma omp single
    {
        for (int i = 0; i < ITEMS; i++) {
#pragma omp task
            counts[i]++;
        }
#pragma omp taskwait
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*body)(int id);
    } pairs[] = {{"deadlock", dine}, {"late-race", race_late}, {"condition", hand_over},
                 {"stale", publish}, {"crash", crash},         {"packed", count},
                 {"padded", count}};
    const char *name = argc > 1 ? argv[1] : "";
    spacing = strcmp(name, "padded") == 0 ? 8 : 1;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (strcmp(name, pairs[i].name) == 0)
            run_pair(pairs[i].body);
    if (strcmp(name, "loop") == 0)
        share_loop();
    if (strcmp(name, "tasks") == 0)
        make_tasks();
    return 0;
}
