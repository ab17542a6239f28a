/* Task 4 under Helgrind, for data races only: a try-lock cannot deadlock in any order. */
#include "check.h"
#include "polite.h"
#include "turns.h"

TASK(4);
CHECKER(helgrind);

static void dine(void *seat)
{
    polite_dine(&dinner, *(const int *)seat);
}

SCENARIO(polite_race, "polite philosophers share nothing without a lock")
{
    lay_dinner(3, eat_nothing);
    check_trying("serving three philosophers, one after another");
    take_turns(dine);
}
