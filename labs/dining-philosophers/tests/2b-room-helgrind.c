/* Task 2 under Helgrind, for data races only. Its check of lock order knows nothing of the limit at
 * the door, and would report every correct answer. */
#include "check.h"
#include "room.h"
#include "turns.h"

TASK(2);
CHECKER(helgrind);

static struct room *room;

static void dine(void *seat)
{
    room_dine(room, *(const int *)seat);
}

SCENARIO(room_race, "philosophers enter and leave without a data race")
{
    lay_dinner(3, eat_nothing);
    room = room_create(&dinner);
    CHECK(room, "room_create returned NULL");
    check_trying("serving three philosophers, one after another");
    take_turns(dine);
    room_destroy(room);
}
