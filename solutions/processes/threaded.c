/* A parallel sum by threads that add to one total. */
#include "threaded.h"

#include <err.h>
#include <pthread.h>
#include <string.h>

struct team {
    const struct series *series;
    int workers;
    adder *add;
    pthread_mutex_t turn;
    long total;
};

/* A thread gets no copy of its creator's variables, so each needs an id that stays put. */
struct member {
    struct team *team;
    int id;
};

static void *add_part(void *argument)
{
    const struct member *member = argument;
    struct team *team = member->team;
    const struct block block = block_of(team->series->count, team->workers, member->id);
    const long part = block_sum(team->series, block);
    pthread_mutex_lock(&team->turn);
    team->add(&team->total, part);
    pthread_mutex_unlock(&team->turn);
    return NULL;
}

long sum_by_threads(const struct series *series, int workers, adder *add)
{
    struct team team = {series, workers, add, PTHREAD_MUTEX_INITIALIZER, 0};
    struct member members[MOST_WORKERS];
    pthread_t threads[MOST_WORKERS];
    for (int id = 0; id < workers; id++) {
        members[id] = (struct member){&team, id};
        const int error = pthread_create(&threads[id], NULL, add_part, &members[id]);
        if (error != 0)
            errx(1, "cannot start a thread: %s", strerror(error));
    }
    for (int id = 0; id < workers; id++)
        pthread_join(threads[id], NULL);
    pthread_mutex_destroy(&team.turn);
    return team.total;
}
