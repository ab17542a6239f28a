/* Task 3 by recursion: each thread starts one for the remaining blocks, then runs the first. */
#include "blocks.h"

#include <pthread.h>

struct rest {
    int first;
    int end;
    int workers;
    task_function *function;
    void *context;
    bool ran;
};

static void *run_rest(void *argument)
{
    struct rest *own = argument;
    struct rest others = *own;
    others.first += (own->end - own->first + own->workers - 1) / own->workers;
    others.workers--;
    const bool alone = others.first == others.end;
    pthread_t thread;
    if (!alone && pthread_create(&thread, NULL, run_rest, &others) != 0)
        return NULL;
    for (int task = own->first; task < others.first; task++)
        own->function(own->context, task);
    own->ran = alone || (pthread_join(thread, NULL) == 0 && others.ran);
    return NULL;
}

bool blocks_run(int count, int workers, task_function *function, void *context)
{
    struct rest all = {0, count, workers, function, context, false};
    run_rest(&all);
    return all.ran;
}
