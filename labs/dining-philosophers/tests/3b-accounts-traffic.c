/* Task 3 on threads that run freely, as they would in a real program. What happens here depends on
 * timing, so it carries no points. */
#include "bank.h"

TASK(3);
CHECKER(native);

enum {
    CLERKS = 3,
    TRANSFERS_EACH = 5000,
    OPENING_BALANCE = 100
};

struct clerk {
    struct generator numbers;
    long moved[ACCOUNTS]; /* What its transfers have added to each account. */
};

static void work(void *argument)
{
    struct clerk *clerk = argument;
    for (int i = 0; i < TRANSFERS_EACH; i++) {
        const uint32_t from = generator_below(&clerk->numbers, ACCOUNTS);
        const uint32_t to = (from + 1 + generator_below(&clerk->numbers, ACCOUNTS - 1)) % ACCOUNTS;
        const long amount = 1 + (long)generator_below(&clerk->numbers, OPENING_BALANCE);
        if (account_transfer(&accounts[from], &accounts[to], amount)) {
            clerk->moved[from] -= amount;
            clerk->moved[to] += amount;
        }
    }
}

TEST(real_threads, 0, "three clerks, running freely, neither make nor lose money")
{
    static const char *const names[CLERKS] = {"clerk 1", "clerk 2", "clerk 3"};
    struct clerk clerks[CLERKS];
    struct actor *actors[CLERKS];
    open_accounts(OPENING_BALANCE);
    check_trying("making %d transfers among %d accounts", CLERKS * TRANSFERS_EACH, ACCOUNTS);
    for (int i = 0; i < CLERKS; i++) {
        clerks[i] = (struct clerk){.numbers = {check_seed() + (uint64_t)i}};
        actors[i] = actor_start(names[i], work, &clerks[i]);
    }
    for (int i = 0; i < CLERKS; i++)
        actor_join(actors[i]);

    bool any_moved = false;
    for (int account = 0; account < ACCOUNTS; account++) {
        long expected = OPENING_BALANCE;
        for (int i = 0; i < CLERKS; i++) {
            expected += clerks[i].moved[account];
            any_moved |= clerks[i].moved[account] != 0;
        }
        expect_balance(account, expected);
    }
    CHECK(any_moved, "no money moved at all");
}
