/* Task 1 under Helgrind, which reports a correct lock too. README.md says why. */
#include "tas.h"
#include "turns.h"

TASK(1);
CHECKER(helgrind);

DEFINE_KIND(tas);

SCENARIO(tas_helgrind, "what a race detector reports for two threads that take turns with the lock")
{
    take_turns(&tas_kind);
}
