/* Every function locks accounts in the order of their numbers. A number never changes, so it can be
 * read before any lock is held. */
#include "account.h"

#include <stdlib.h>

bool account_transfer(struct account *from, struct account *to, long amount)
{
    /* A thread that locks one mutex twice waits for itself. */
    if (from == to)
        return false;
    struct account *first = from->number < to->number ? from : to;
    struct account *second = first == from ? to : from;

    pthread_mutex_lock(&first->mutex);
    pthread_mutex_lock(&second->mutex);
    const bool covered = from->balance >= amount;
    if (covered) {
        from->balance -= amount;
        to->balance += amount;
    }
    pthread_mutex_unlock(&second->mutex);
    pthread_mutex_unlock(&first->mutex);
    return covered;
}

static int by_number(const void *left, const void *right)
{
    const int left_number = (*(struct account *const *)left)->number;
    const int right_number = (*(struct account *const *)right)->number;
    return (left_number > right_number) - (left_number < right_number);
}

long account_total(struct account *const list[], int count)
{
    struct account *sorted[MOST_ACCOUNTS];
    for (int i = 0; i < count; i++)
        sorted[i] = list[i];
    qsort(sorted, (size_t)count, sizeof(struct account *), by_number);

    /* All are held together, or money could move from one not yet counted to one that has been. */
    long total = 0;
    for (int i = 0; i < count; i++) {
        pthread_mutex_lock(&sorted[i]->mutex);
        total += sorted[i]->balance;
    }
    for (int i = 0; i < count; i++)
        pthread_mutex_unlock(&sorted[i]->mutex);
    return total;
}
