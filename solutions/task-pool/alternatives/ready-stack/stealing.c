/* Task 6, where a thief robs the first neighbour that has anything left. */
#include "stealing.h"

#include <pthread.h>

struct worker {
    pthread_t thread;
    pthread_mutex_t mutex;
    int first;
    int end;
    int id;
    int workers;
    struct worker *all;
    task_function *function;
    void *context;
};

static int take(struct worker *self)
{
    pthread_mutex_lock(&self->mutex);
    int task = self->first < self->end ? self->first++ : -1;
    pthread_mutex_unlock(&self->mutex);
    return task;
}

static bool steal(struct worker *self)
{
    for (int step = 1; step < self->workers; step++) {
        struct worker *victim = &self->all[(self->id + step) % self->workers];
        pthread_mutex_lock(&victim->mutex);
        int end = victim->end;
        int first = victim->first + (end - victim->first) / 2;
        victim->end = first;
        pthread_mutex_unlock(&victim->mutex);
        if (first < end) {
            pthread_mutex_lock(&self->mutex);
            self->first = first;
            self->end = end;
            pthread_mutex_unlock(&self->mutex);
            return true;
        }
    }
    return false;
}

static void *work(void *argument)
{
    struct worker *self = argument;
    do {
        for (int task = take(self); task >= 0; task = take(self))
            self->function(self->context, task);
    } while (steal(self));
    return NULL;
}

bool stealing_run(int count, int workers, task_function *function, void *context)
{
    struct worker *all = calloc((size_t)workers, sizeof *all);
    if (!all)
        return false;
    for (int id = 0; id < workers; id++) {
        all[id] = (struct worker){.first = (int)((long)id * count / workers),
                                  .end = (int)((long)(id + 1) * count / workers),
                                  .id = id,
                                  .workers = workers,
                                  .all = all,
                                  .function = function,
                                  .context = context};
        pthread_mutex_init(&all[id].mutex, NULL);
    }
    int started = 0;
    while (started < workers && !pthread_create(&all[started].thread, NULL, work, &all[started]))
        started++;
    for (int id = 0; id < started; id++)
        pthread_join(all[id].thread, NULL);
    for (int id = 0; id < workers; id++)
        pthread_mutex_destroy(&all[id].mutex);
    free(all);
    return started == workers;
}
