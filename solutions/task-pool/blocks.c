/* Task 3: static assignment. The threads share nothing that changes, so they need no lock. */
#include "blocks.h"

#include <pthread.h>

struct block {
    pthread_t thread;
    int first;
    int end;
    task_function *function;
    void *context;
};

static void *run_block(void *argument)
{
    const struct block *block = argument;
    for (int task = block->first; task < block->end; task++)
        block->function(block->context, task);
    return NULL;
}

bool blocks_run(int count, int workers, task_function *function, void *context)
{
    struct block *blocks = calloc((size_t)workers, sizeof *blocks);
    if (!blocks)
        return false;

    int started = 0;
    for (; started < workers; started++) {
        /* Multiplying first spreads the remainder over the blocks. */
        struct block *block = &blocks[started];
        *block = (struct block){.first = (int)((long)count * started / workers),
                                .end = (int)((long)count * (started + 1) / workers),
                                .function = function,
                                .context = context};
        if (pthread_create(&block->thread, NULL, run_block, block) != 0)
            break;
    }
    for (int i = 0; i < started; i++)
        pthread_join(blocks[i].thread, NULL);
    free(blocks);
    return started == workers;
}
