/* The control for Helgrind and DRD. Two threads pass a variable to and fro. */
#include "control.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

static volatile int baton;
static sem_t passed;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static bool returned;

static void *be_partner(void *unused)
{
    pthread_mutex_lock(&mutex);
    baton++;
    sem_post(&passed);
    while (!returned)
        pthread_cond_wait(&changed, &mutex);
    pthread_mutex_unlock(&mutex);
    baton++;
    return unused;
}

int control_run(void)
{
    pthread_t partner;
    baton++;
    if (sem_init(&passed, 0, 0) != 0 || pthread_create(&partner, NULL, be_partner, NULL) != 0)
        return 1;
    sem_wait(&passed);
    baton++;
    pthread_mutex_lock(&mutex);
    returned = true;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&mutex);
    pthread_join(partner, NULL);
    baton++;
    return 0;
}
