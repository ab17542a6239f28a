/* A whole program with threads. Three workers each add a number to one shared total.
 *
 *   make run FILE=example.c      builds it and runs it
 *   make check FILE=example.c    looks for faults in it, under many schedules
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORKERS = 3
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int total; /* While workers run, only the one that holds the lock may use it. */

static void *work(void *argument)
{
    const int *number = argument;
    printf("a worker adds %d\n", *number);
    pthread_mutex_lock(&lock);
    total += *number;
    pthread_mutex_unlock(&lock);
    return NULL;
}

int main(void)
{
    pthread_t threads[WORKERS];
    int numbers[WORKERS] = {1, 10, 100}; /* Each worker gets a pointer to its own. */
    for (int i = 0; i < WORKERS; i++) {
        const int error = pthread_create(&threads[i], NULL, work, &numbers[i]);
        if (error != 0) {
            fprintf(stderr, "pthread_create: %s\n", strerror(error));
            return EXIT_FAILURE;
        }
    }

    for (int i = 0; i < WORKERS; i++) {
        pthread_join(threads[i], NULL); /* To break the program, remove this line. */
    }
    printf("the total is %d\n", total);
    return EXIT_SUCCESS;
}
