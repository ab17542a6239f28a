/* Task 4 under Helgrind. */
#include "priority_lock.h"
#include "turns.h"

TASK(4);
CHECKER(helgrind);

LOCK_KIND(priority);

SCENARIO(priority_race, "threads come and go in the priority lock without a data race")
{
    take_turns(&priority);
}
