/* Task 1. This file is complete, and nearly always gives correct totals. It has two data races.
 * TODO(task 1): run `make helgrind ONLY=tally_helgrind`, and fix the lines that it names. */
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
    if (tally->totals.count == 0 || value > tally->totals.largest)
        tally->totals.largest = value;
    pthread_mutex_lock(&tally->mutex);
    tally->totals.count++;
    tally->totals.sum += value;
    pthread_mutex_unlock(&tally->mutex);
}

struct totals tally_read(struct tally *tally)
{
    return tally->totals;
}
