/* Task 3 under Helgrind, which reports a correct lock too. README.md says why. */
#include "ticket.h"
#include "turns.h"

TASK(3);
CHECKER(helgrind);

DEFINE_KIND(ticket);

SCENARIO(ticket_helgrind,
         "what a race detector reports for two threads that take turns with the lock")
{
    take_turns(&ticket_kind);
}
