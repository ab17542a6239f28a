/* Task 3: transfers and totals, first alone and then together. */
#include "bank.h"
#include "checkers/threads/schedules.h"

TASK(3);
CHECKER(threads);

static void open_bank(long balance, int schedules)
{
    static const char instead[] = "Use pthread_mutex_lock, in an order that cannot deadlock.";
    schedules_forbid("pthread_mutex_trylock", instead);
    schedules_forbid("pthread_mutex_timedlock", instead);
    schedules_forbid("pthread_mutex_clocklock", instead);
    schedules_set_count(schedules);
    open_accounts(balance);
    for (int i = 0; i < ACCOUNTS; i++) {
        char name[] = "account A";
        name[8] = (char)('A' + i);
        schedules_name_mutex(&accounts[i].mutex, name);
    }
}

static void expect_transfer(int from, int to, long amount, bool allowed)
{
    const long had = accounts[from].balance;
    const long other_had = accounts[to].balance;
    check_trying("moving %ld from %c, which holds %ld, to %c", amount, 'A' + from, had, 'A' + to);
    CHECK(account_transfer(&accounts[from], &accounts[to], amount) == allowed,
          "expected account_transfer to return %s", allowed ? "true" : "false");
    expect_balance(from, allowed ? had - amount : had);
    expect_balance(to, allowed ? other_had + amount : other_had);
}

static void expect_paid(const struct transfer *call)
{
    actor_join(call->actor);
    CHECK(call->returned, "%c had the money to pay %c, but account_transfer returned false",
          'A' + call->from, 'A' + call->to);
}

TEST(transfer_rules, 3, "money moves if it is there, and only then")
{
    open_bank(100, 20);
    expect_transfer(A, B, 30, true);
    expect_transfer(A, B, 71, false);
    expect_transfer(A, C, 70, true);
    expect_transfer(A, C, 1, false);
    expect_transfer(C, A, 1, true);
    accounts[D].balance = 5000000000;
    expect_transfer(D, B, 4999999999, true);
    expect_transfer(D, B, 4294967297, false);

    struct generator numbers = {check_seed()};
    const long amount = 1 + generator_below(&numbers, 1000000);
    expect_transfer(B, C, amount, true);
    expect_transfer(C, D, accounts[C].balance + 1, false);

    expect_transfer(C, D, LONG_MAX, false);
    accounts[A].balance = LONG_MAX - 6000000000;
    expect_transfer(A, D, accounts[A].balance + 1, false);
    expect_transfer(A, D, accounts[A].balance - 1, true);
}

TEST(transfer_to_oneself, 4, "a transfer from an account to itself is refused")
{
    open_bank(100, 20);
    expect_transfer(A, A, 30, false);
    expect_transfer(A, A, 101, false);
    expect_transfer(A, B, 30, true);
}

/* Many threads at once, each with a transfer or a total. */
static void expect_crowd_served(void)
{
    struct transfer calls[MAX_CROWD];
    struct audit audits[2];
    const int count = schedules_crowd();
    long expected[ACCOUNTS];
    for (int i = 0; i < ACCOUNTS; i++)
        expected[i] = accounts[i].balance = 100;
    check_trying("making %d transfers and 2 totals at once, on %d accounts", count, ACCOUNTS);
    start_audit(&audits[0], "ABCDEFGHIJKLMNOP");
    for (int i = 0; i < count; i++)
        start_transfer(&calls[i], i % ACCOUNTS, (i + 1 + i / ACCOUNTS % 15) % ACCOUNTS, 1 + i % 3);
    start_audit(&audits[1], "PONMLKJIHGFEDCBA");
    for (int i = 0; i < count; i++) {
        expect_paid(&calls[i]);
        expected[calls[i].from] -= calls[i].amount;
        expected[calls[i].to] += calls[i].amount;
    }
    for (int i = 0; i < 2; i++) {
        actor_join(audits[i].actor);
        CHECK(audits[i].total == 100L * ACCOUNTS, "expected a total of %d, got %ld", 100 * ACCOUNTS,
              audits[i].total);
    }
    for (int i = 0; i < ACCOUNTS; i++)
        expect_balance(i, expected[i]);
}

TEST(transfers_in_a_ring, 6, "accounts that pay each other at once do not deadlock")
{
    open_bank(100, 300);
    const int count = 2 + (int)(check_seed() % 3);
    struct transfer calls[ACCOUNTS];
    check_trying("letting each of %d accounts pay the next, and the last pay the first", count);
    for (int i = 0; i < count; i++)
        start_transfer(&calls[i], i, (i + 1) % count, 1 << i);
    for (int i = 0; i < count; i++)
        expect_paid(&calls[i]);
    for (int i = 0; i < count; i++)
        expect_balance(i, 100 - calls[i].amount + calls[(i + count - 1) % count].amount);
    if (schedules_number() == 300)
        expect_crowd_served();
}

TEST(no_overdraft, 4, "the same money cannot be spent twice")
{
    open_bank(100, 300);
    struct transfer calls[2];
    check_trying("paying 70 to B and 70 to C at once, out of the 100 in A");
    start_transfer(&calls[0], A, B, 70);
    start_transfer(&calls[1], A, C, 70);
    actor_join(calls[0].actor);
    actor_join(calls[1].actor);
    CHECK(calls[0].returned != calls[1].returned, "expected one transfer to succeed, but %s did",
          calls[0].returned ? "both" : "neither");
    expect_balance(A, 30);
    expect_balance(B, calls[0].returned ? 170 : 100);
    expect_balance(C, calls[1].returned ? 170 : 100);
}

TEST(disjoint_overlap, 5, "calls that share no account do not wait for each other")
{
    open_bank(100, 100);
    const int busy = check_seed() % 2 ? A : B;
    struct transfer calls[2];
    struct audit audits[2];
    check_trying("using A and B, as the test holds the mutex of %c", 'A' + busy);
    pthread_mutex_lock(&accounts[busy].mutex);
    start_transfer(&calls[0], A, B, 10);
    start_audit(&audits[0], "AB");
    actors_settle();
    CHECK(!actor_done(calls[0].actor), "account_transfer did not wait for that mutex");
    CHECK(!actor_done(audits[0].actor), "account_total did not wait for that mutex");

    check_trying("using C and D, as two calls on A and B wait");
    start_transfer(&calls[1], C, D, 10);
    start_audit(&audits[1], "CD");
    actors_settle();
    CHECK(actor_done(calls[1].actor), "the transfer from C to D is held up at %s",
          actor_place(calls[1].actor));
    CHECK(actor_done(audits[1].actor), "the total of C and D is held up at %s",
          actor_place(audits[1].actor));
    pthread_mutex_unlock(&accounts[busy].mutex);
    expect_paid(&calls[0]);
    expect_paid(&calls[1]);
    actor_join(audits[0].actor);
}

TEST(total_adds_up, 2, "a total adds up any list of accounts")
{
    schedules_set_count(10);
    struct generator numbers = {check_seed()};
    struct account many[MOST_ACCOUNTS];
    struct account *list[MOST_ACCOUNTS];
    for (int i = 0; i < MOST_ACCOUNTS; i++) {
        many[i].number = i * 7 % MOST_ACCOUNTS - 3;
        many[i].balance = (long)(generator_next(&numbers) >> (check_seed() % 2 ? 28 : 5));
        pthread_mutex_init(&many[i].mutex, NULL);
        list[i] = &many[i * 5 % MOST_ACCOUNTS];
    }
    long expected = 0;
    for (int count = 0; count <= MOST_ACCOUNTS; count++) {
        check_trying("adding up a list of %d", count);
        expected += count > 0 ? list[count - 1]->balance : 0;
        const long total = account_total(list, count);
        CHECK(total == expected, "expected a total of %ld, got %ld", expected, total);
        for (int i = 0; i < MOST_ACCOUNTS; i++)
            CHECK(list[i] == &many[i * 5 % MOST_ACCOUNTS], "account_total changed its list");
    }
}

TEST(total_at_one_moment, 4, "a total is right while money moves, and does not deadlock")
{
    static const char *const lists[] = {"ABC", "ACB", "BAC", "BCA", "CAB", "CBA"};
    open_bank(100, 600);
    struct transfer calls[2];
    struct audit audit;
    check_trying("adding up A, B and C, which hold 100 each, as A pays B 10 and B pays C 25");
    start_transfer(&calls[0], A, B, 10);
    start_audit(&audit, lists[check_seed() % 6]);
    start_transfer(&calls[1], B, C, 25);
    expect_paid(&calls[0]);
    expect_paid(&calls[1]);
    actor_join(audit.actor);
    CHECK(audit.total == 300, "expected a total of 300, got %ld: money was seen on its way",
          audit.total);
}

TEST(long_total, 2, "a total of many accounts takes them in the order that transfers do")
{
    open_bank(100, 200);
    struct generator numbers = {~check_seed()};
    const int busy = (int)generator_below(&numbers, ACCOUNTS);
    const int other = (busy + 1 + (int)generator_below(&numbers, ACCOUNTS - 1)) % ACCOUNTS;
    struct transfer call;
    struct audit audit;
    check_trying("adding up all %d accounts as %c pays %c", ACCOUNTS, 'A' + busy, 'A' + other);

    /* Both calls are brought as far as this account, and then race for it. */
    pthread_mutex_lock(&accounts[busy].mutex);
    start_audit(&audit, "PONMLKJIHGFEDCBA");
    start_transfer(&call, busy, other, 10);
    actors_settle();
    pthread_mutex_unlock(&accounts[busy].mutex);
    expect_paid(&call);
    actor_join(audit.actor);
    CHECK(audit.total == 100L * ACCOUNTS, "expected a total of %d, got %ld", 100 * ACCOUNTS,
          audit.total);
}
