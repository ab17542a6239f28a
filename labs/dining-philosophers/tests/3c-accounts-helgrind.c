/* Task 3 under Helgrind. The calls take turns by means that it cannot see, so no run deadlocks, and
 * only the accounts' own locking orders them. */
#include "bank.h"

TASK(3);
CHECKER(helgrind);

SCENARIO(accounts_lock_order, "transfers and totals lock in one order, and have no data race")
{
    struct transfer calls[2];
    struct audit audits[2];
    open_accounts(100);
    check_trying("letting A pay B and B pay A, then adding them up both ways, all in turn");
    start_transfer(&calls[0], A, B, 10);
    actors_settle();
    start_transfer(&calls[1], B, A, 25);
    actors_settle();
    start_audit(&audits[0], "ABCD");
    actors_settle();
    start_audit(&audits[1], "DCBA");
    actors_settle();
    for (int i = 0; i < 2; i++) {
        actor_join(calls[i].actor);
        actor_join(audits[i].actor);
    }
}
