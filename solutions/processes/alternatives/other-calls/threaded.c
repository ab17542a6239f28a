/* All threads get the same argument. The creator changes the id in it only after the newest thread
 * has said that it has a copy. */
#include "threaded.h"

#include <err.h>
#include <pthread.h>
#include <semaphore.h>
#include <string.h>

struct team {
    const struct series *series;
    int workers;
    adder *add;
    int next_id;
    sem_t id_taken;
    sem_t turn;
    long total;
};

static void *work(void *argument)
{
    struct team *team = argument;
    const int id = team->next_id;
    sem_post(&team->id_taken);
    const long part = block_sum(team->series, block_of(team->series->count, team->workers, id));
    sem_wait(&team->turn);
    team->add(&team->total, part);
    sem_post(&team->turn);
    return NULL;
}

long sum_by_threads(const struct series *series, int workers, adder *add)
{
    struct team team = {.series = series, .workers = workers, .add = add};
    if (sem_init(&team.id_taken, 0, 0) != 0 || sem_init(&team.turn, 0, 1) != 0)
        err(1, "sem_init");
    pthread_t threads[MOST_WORKERS];
    for (int id = 0; id < workers; id++) {
        team.next_id = id;
        const int error = pthread_create(&threads[id], NULL, work, &team);
        if (error != 0)
            errx(1, "cannot start a thread: %s", strerror(error));
        sem_wait(&team.id_taken);
    }
    for (int id = 0; id < workers; id++)
        pthread_join(threads[id], NULL);
    sem_destroy(&team.id_taken);
    sem_destroy(&team.turn);
    return team.total;
}
