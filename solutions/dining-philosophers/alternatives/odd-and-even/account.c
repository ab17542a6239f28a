/* Accounts are locked from the highest address down, by one function that both calls use. */
#include "account.h"

#include <stddef.h>
#include <stdint.h>

static void lock_all(struct account *const list[], int count)
{
    uintptr_t limit = UINTPTR_MAX;
    for (;;) {
        struct account *next = NULL;
        for (int i = 0; i < count; i++)
            if ((uintptr_t)list[i] < limit && (uintptr_t)list[i] > (uintptr_t)next)
                next = list[i];
        if (!next)
            return;
        pthread_mutex_lock(&next->mutex);
        limit = (uintptr_t)next;
    }
}

static void unlock_all(struct account *const list[], int count)
{
    for (int i = 0; i < count; i++)
        pthread_mutex_unlock(&list[i]->mutex);
}

bool account_transfer(struct account *from, struct account *to, long amount)
{
    if (from->number == to->number)
        return false;
    struct account *const both[] = {from, to};
    lock_all(both, 2);
    const long moved = from->balance < amount ? 0 : amount;
    from->balance -= moved;
    to->balance += moved;
    unlock_all(both, 2);
    return moved > 0;
}

long account_total(struct account *const list[], int count)
{
    long total = 0;
    lock_all(list, count);
    for (int i = 0; i < count; i++)
        total += list[i]->balance;
    unlock_all(list, count);
    return total;
}
