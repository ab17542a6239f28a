/* Task 6: work stealing. Each worker owns a range of tasks, and works from its front. A thief takes
 * the back half, which is furthest from what the owner is doing. */
#include "stealing.h"

#include "blocks.h"

#include <pthread.h>

struct range {
    pthread_mutex_t mutex;
    int first;
    int end;
};

struct team {
    struct range *ranges;
    int workers;
    task_function *function;
    void *context;
};

/* Returns the task, or -1 if there is none. */
static int take_front(struct range *range)
{
    pthread_mutex_lock(&range->mutex);
    const int task = range->first < range->end ? range->first++ : -1;
    pthread_mutex_unlock(&range->mutex);
    return task;
}

/* Moves half of the victim's tasks, rounded up, to the thief's empty range. Both are locked, so
 * that the tasks are always in one or the other, and in one order, so that two thieves cannot
 * deadlock. */
static bool steal_half(struct range *thief, struct range *victim)
{
    pthread_mutex_lock(thief < victim ? &thief->mutex : &victim->mutex);
    pthread_mutex_lock(thief < victim ? &victim->mutex : &thief->mutex);
    const int taken = (victim->end - victim->first + 1) / 2;
    thief->end = victim->end;
    victim->end -= taken;
    thief->first = victim->end;
    pthread_mutex_unlock(&victim->mutex);
    pthread_mutex_unlock(&thief->mutex);
    return taken > 0;
}

static void work(void *context, int worker)
{
    const struct team *team = context;
    struct range *own = &team->ranges[worker];
    for (bool stole = true; stole;) {
        for (int task = take_front(own); task >= 0; task = take_front(own))
            team->function(team->context, task);
        stole = false;
        for (int i = 1; !stole && i < team->workers; i++)
            stole = steal_half(own, &team->ranges[(worker + i) % team->workers]);
    }
}

bool stealing_run(int count, int workers, task_function *function, void *context)
{
    struct team team = {calloc((size_t)workers, sizeof *team.ranges), workers, function, context};
    if (!team.ranges)
        return false;
    for (int i = 0; i < workers; i++) {
        pthread_mutex_init(&team.ranges[i].mutex, NULL);
        team.ranges[i].first = (int)((long)count * i / workers);
        team.ranges[i].end = (int)((long)count * (i + 1) / workers);
    }

    /* With as many tasks as workers, blocks_run gives each a thread. */
    const bool ran = blocks_run(workers, workers, work, &team);
    for (int i = 0; i < workers; i++)
        pthread_mutex_destroy(&team.ranges[i].mutex);
    free(team.ranges);
    return ran;
}
