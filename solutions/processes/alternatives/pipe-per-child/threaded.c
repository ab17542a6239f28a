/* Task 5, where each thread draws its id from a counter. */
#include "threaded.h"

#include <err.h>
#include <pthread.h>
#include <string.h>

struct team {
    const struct series *series;
    int workers;
    adder *add;
    pthread_mutex_t turn;
    int next_id;
    long total;
};

static void *add_part(void *context)
{
    struct team *team = context;
    pthread_mutex_lock(&team->turn);
    int id = team->next_id++;
    pthread_mutex_unlock(&team->turn);
    long part = block_sum(team->series, block_of(team->series->count, team->workers, id));
    pthread_mutex_lock(&team->turn);
    team->add(&team->total, part);
    pthread_mutex_unlock(&team->turn);
    return NULL;
}

long sum_by_threads(const struct series *series, int workers, adder *add)
{
    struct team team = {series, workers, add, PTHREAD_MUTEX_INITIALIZER, 0, 0};
    pthread_t threads[MOST_WORKERS];
    for (int i = 0; i < workers; i++) {
        int error = pthread_create(&threads[i], NULL, add_part, &team);
        if (error)
            errx(1, "%s", strerror(error));
    }
    for (int i = 0; i < workers; i++)
        pthread_join(threads[i], NULL);
    return team.total;
}
