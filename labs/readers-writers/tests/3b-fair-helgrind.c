/* Task 3 under Helgrind. */
#include "fair_lock.h"
#include "turns.h"

TASK(3);
CHECKER(helgrind);

LOCK_KIND(fair);

SCENARIO(fair_race, "threads come and go in the fair lock without a data race")
{
    take_turns(&fair);
}
