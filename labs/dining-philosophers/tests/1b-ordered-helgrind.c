/* Task 1 under Helgrind. It remembers which lock was taken while which was held, so it can warn of
 * a deadlock in a run that has none. */
#include "check.h"
#include "ordered.h"
#include "turns.h"

TASK(1);
CHECKER(helgrind);

static void dine(void *seat)
{
    ordered_dine(&dinner, *(const int *)seat);
}

SCENARIO(forks_lock_order, "philosophers who take turns lock the forks in one order")
{
    lay_dinner(3, eat_nothing);
    check_trying("serving three philosophers, one after another");
    take_turns(dine);
}
