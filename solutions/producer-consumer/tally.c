/* Running totals behind one mutex. */
#include "tally.h"

#include <pthread.h>
#include <stdlib.h>

struct tally {
    pthread_mutex_t mutex;
    struct totals totals;
};

struct tally *tally_create(void)
{
    struct tally *tally = malloc(sizeof *tally);
    if (!tally)
        return NULL;
    pthread_mutex_init(&tally->mutex, NULL);
    tally->totals = (struct totals){0};
    return tally;
}

void tally_destroy(struct tally *tally)
{
    pthread_mutex_destroy(&tally->mutex);
    free(tally);
}

void tally_add(struct tally *tally, long value)
{
    /* The comparison belongs inside too: its answer holds only while nobody else can write. */
    pthread_mutex_lock(&tally->mutex);
    if (tally->totals.count == 0 || value > tally->totals.largest)
        tally->totals.largest = value;
    tally->totals.count++;
    tally->totals.sum += value;
    pthread_mutex_unlock(&tally->mutex);
}

struct totals tally_read(struct tally *tally)
{
    /* A copy of three fields is not one step, so a reader needs the mutex as well. */
    pthread_mutex_lock(&tally->mutex);
    const struct totals totals = tally->totals;
    pthread_mutex_unlock(&tally->mutex);
    return totals;
}
