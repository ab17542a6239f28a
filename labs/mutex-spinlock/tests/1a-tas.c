/* Task 1: exclusion, and the ordering of one holder's writes before the next one's. */
#include "rooms.h"
#include "tas.h"

TASK(1);
CHECKER(threads);

DEFINE_KIND(tas);

TEST(tas_waits, 8, "a thread waits while this lock is held, and for no other")
{
    schedules_set_count(50);
    expect_waiting(&tas_kind);
}

TEST(tas_excludes, 12, "threads that ask together get in one at a time")
{
    schedules_set_count(500);
    expect_exclusion(&tas_kind);
}
