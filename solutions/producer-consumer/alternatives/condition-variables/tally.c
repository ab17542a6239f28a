/* Running totals behind a readers-writer lock. It prints as it goes, as a student's code may. */
#include "tally.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct tally {
    pthread_rwlock_t lock;
    struct totals totals;
};

struct tally *tally_create(void)
{
    struct tally *tally = calloc(1, sizeof *tally);
    if (tally)
        pthread_rwlock_init(&tally->lock, NULL);
    return tally;
}

void tally_destroy(struct tally *tally)
{
    pthread_rwlock_destroy(&tally->lock);
    free(tally);
}

void tally_add(struct tally *tally, long value)
{
    printf("adding %ld\n", value);
    pthread_rwlock_wrlock(&tally->lock);
    if (tally->totals.count++ == 0 || value > tally->totals.largest)
        tally->totals.largest = value;
    tally->totals.sum += value;
    pthread_rwlock_unlock(&tally->lock);
    fprintf(stderr, "added %ld\n", value);
}

struct totals tally_read(struct tally *tally)
{
    puts("reading");
    pthread_rwlock_rdlock(&tally->lock);
    const struct totals totals = tally->totals;
    pthread_rwlock_unlock(&tally->lock);
    return totals;
}
