/* Task 2 under Helgrind. */
#include "simple_lock.h"
#include "turns.h"

TASK(2);
CHECKER(helgrind);

LOCK_KIND(simple);

SCENARIO(simple_race, "threads come and go in the simple lock without a data race")
{
    take_turns(&simple);
}
