/* Task 3: static assignment. blocks.h says what the function must do. */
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
    struct block *block = argument;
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
        struct block *block = &blocks[started];
        block->first = (int)((long)started * count / workers);
        block->end = (int)((long)(started + 1) * count / workers);
        block->function = function;
        block->context = context;
        if (pthread_create(&block->thread, NULL, run_block, block))
            break;
    }
    for (int i = 0; i < started; i++)
        pthread_join(blocks[i].thread, NULL);
    free(blocks);
    return started == workers;
}
