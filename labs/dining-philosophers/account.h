/* Bank accounts with a mutex each. Any number of threads may call these functions at once, on any
 * accounts. Each call takes effect as one step, and calls that share no account never wait for each
 * other. Lock order keeps them from deadlock: they use no try-lock and no timed lock. */
#ifndef ACCOUNT_H
#define ACCOUNT_H

#include <pthread.h>
#include <stdbool.h>

enum {
    MOST_ACCOUNTS = 16
};

/* The caller sets all of this up, and may itself hold one account's mutex for a while. */
struct account {
    int number;            /* Any int. Never changes. No two accounts have the same. */
    pthread_mutex_t mutex; /* Guards the balance. */
    long balance;          /* Never below 0. All balances together fit in a long. */
};

/* Moves amount (at least 1) from one account to the other, and returns true. Returns false, and
 * changes nothing, if `from` holds less than amount or if the two are the same account. */
bool account_transfer(struct account *from, struct account *to, long amount);

/* The sum of the balances of count different accounts (0 to MOST_ACCOUNTS), all as they were at one
 * moment. The list may be in any order, and is left as it is. */
long account_total(struct account *const list[], int count);

#endif
