/* Task 3: static assignment. blocks.h says what the function must do. */
#include "blocks.h"

#include <pthread.h>

bool blocks_run(int count, int workers, task_function *function, void *context)
{
    /* TODO(task 3): start a thread for each block, then join them. */
    (void)count;
    (void)workers;
    (void)function;
    (void)context;
    return false;
}
