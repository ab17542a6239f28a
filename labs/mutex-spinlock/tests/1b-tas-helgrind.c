/* Task 1 under Helgrind, which reports a right lock too. README.md says why. */
#include "tas.h"
#include "turns.h"

TASK(1);
CHECKER(helgrind);

DEFINE_KIND(tas);

SCENARIO(tas_helgrind, "what a race detector makes of two threads that take turns with the lock")
{
    take_turns(&tas_kind);
}
