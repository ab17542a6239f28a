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

TEST(tas_excludes, 11, "threads that ask together get in one at a time")
{
    schedules_set_count(500);
    expect_exclusion(&tas_kind);
    if (schedules_number() == 500)
        expect_crowd_served(&tas_kind);
}

TEST(tas_failed_calls, 1, "tas_create gives a lock that works, or NULL if there is no memory")
{
    create_without_memory(&tas_kind);
}
