/* Accounts A, B, C and so on, and single calls on them for actors to make. */
#ifndef BANK_H
#define BANK_H

#include "account.h"
#include "check.h"
#include "checkers/threads/actors.h"
#include "generator.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    A,
    B,
    C,
    D,
    ACCOUNTS = MOST_ACCOUNTS
};

static struct account accounts[ACCOUNTS];

/* The numbers are shuffled, so that they follow neither the letters nor the addresses. They
 * span the whole range of an int. */
static inline void open_accounts(long balance)
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < ACCOUNTS; i++) {
        const uint32_t other = generator_below(&numbers, (uint32_t)i + 1);
        accounts[i].number = accounts[other].number;
        accounts[other].number = (int)(INT_MIN + (long)i * (UINT_MAX / (ACCOUNTS - 1)));
        accounts[i].balance = balance;
        pthread_mutex_init(&accounts[i].mutex, NULL);
    }
}

/* No other thread is running. */
static inline void expect_balance(int account, long expected)
{
    CHECK(accounts[account].balance == expected, "expected %ld in account %c, found %ld", expected,
          'A' + account, accounts[account].balance);
}

struct transfer {
    int from;
    int to;
    long amount;
    bool returned; /* The function's result, once the actor is done. */
    struct actor *actor;
};

static inline void call_transfer(void *argument)
{
    struct transfer *call = argument;
    call->returned = account_transfer(&accounts[call->from], &accounts[call->to], call->amount);
}

static inline void start_transfer(struct transfer *call, int from, int to, long amount)
{
    char name[16];
    snprintf(name, sizeof name, "transfer %c->%c", 'A' + from, 'A' + to);
    *call = (struct transfer){.from = from, .to = to, .amount = amount};
    call->actor = actor_start(name, call_transfer, call);
}

struct audit {
    struct account *list[ACCOUNTS];
    int count;
    long total; /* The function's result, once the actor is done. */
    struct actor *actor;
};

static inline void call_total(void *argument)
{
    struct audit *call = argument;
    call->total = account_total(call->list, call->count);
}

/* letters names the accounts in the order of the list, as in "CAB". */
static inline void start_audit(struct audit *call, const char *letters)
{
    char name[16];
    snprintf(name, sizeof name, "total of %s", strlen(letters) < 7 ? letters : "many");
    for (call->count = 0; letters[call->count]; call->count++)
        call->list[call->count] = &accounts[letters[call->count] - 'A'];
    call->actor = actor_start(name, call_total, call);
}

#endif
