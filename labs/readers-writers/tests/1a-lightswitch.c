/* Task 1: who holds the room, and when. */
#include "check.h"
#include "checkers/core/failures.h"
#include "forbidden.h"
#include "lightswitch.h"

#include <stdio.h>
#include <stdlib.h>

TASK(1);
CHECKER(threads);

enum {
    MEMBERS = 3,
    SWITCHES = 1031,
    CROWD_STEPS = 4000000
};

static const char *const names[MEMBERS] = {"thread 1", "thread 2", "thread 3"};

static struct lightswitch *new_switch(sem_t *room)
{
    forbid_rwlock();
    struct lightswitch *lightswitch = lightswitch_create(room);
    CHECK(lightswitch, "lightswitch_create returned NULL");
    return lightswitch;
}

static void stay_inside(void *lightswitch)
{
    lightswitch_enter(lightswitch);
    actor_pause("is inside");
    lightswitch_leave(lightswitch);
}

static struct actor *enter(const char *name, struct lightswitch *lightswitch)
{
    struct actor *actor = actor_start(name, stay_inside, lightswitch);
    actors_settle_asleep();
    return actor;
}

static void leave(struct actor *actor)
{
    actor_resume(actor);
    actor_join(actor);
}

static void expect_room(sem_t *room, int inside)
{
    int tokens = -1;
    sem_getvalue(room, &tokens);
    CHECK(tokens == (inside == 0), "with %d inside, the room should have %s, but it has %d", inside,
          inside == 0 ? "its 1 token" : "no token", tokens);
}

TEST(first_in_last_out, 5, "the first thread in takes the room, and the last one out frees it")
{
    schedules_set_count(30);
    sem_t room;
    sem_init(&room, 0, 1);
    struct lightswitch *lightswitch = new_switch(&room);
    for (int count = 1; count <= MEMBERS; count++) {
        struct actor *members[MEMBERS];
        check_trying("letting a group of %d enter one by one, then leave", count);
        expect_room(&room, 0);
        for (int i = 0; i < count; i++) {
            members[i] = enter(names[i], lightswitch);
            CHECK(actor_paused(members[i]), "%s should have gone straight in, but waits at %s",
                  names[i], actor_place(members[i]));
            expect_room(&room, i + 1);
        }
        for (int i = 0; i < count; i++) {
            leave(members[(check_seed() + i) % count]);
            expect_room(&room, count - 1 - i);
        }
    }
    check_trying("destroying the switch, and then its room");
    lightswitch_destroy(lightswitch);
    sem_destroy(&room);
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
}

TEST(switch_failed_calls, 1, "lightswitch_create returns NULL if there is no memory")
{
    schedules_set_count(1);
    forbid_rwlock();
    sem_t room;
    sem_init(&room, 0, 1);
    while (failures_next()) {
        check_trying("making a switch");
        struct lightswitch *lightswitch = lightswitch_create(&room);
        const bool failed = failures_stop();
        CHECK(lightswitch || failed,
              "lightswitch_create returned NULL, although no call had failed");
        if (lightswitch) {
            lightswitch_enter(lightswitch);
            expect_room(&room, 1);
            lightswitch_leave(lightswitch);
            lightswitch_destroy(lightswitch);
        }
        expect_room(&room, 0);
    }
}

static void share_one_room(void)
{
    check_trying("entering two switches that have the same room");
    sem_t room;
    sem_init(&room, 0, 1);
    struct lightswitch *one = new_switch(&room);
    struct lightswitch *other = new_switch(&room);
    struct actor *first = enter(names[0], one);
    struct actor *rival = enter(names[1], other);
    CHECK(!actor_paused(rival), "%s went in, but the other switch's group holds the room",
          names[1]);
    leave(first);
    actors_settle_asleep();
    expect_room(&room, 1);
    lightswitch_destroy(one);
    leave(rival);
    expect_room(&room, 0);
    lightswitch_destroy(other);
}

static void use_many_switches(void)
{
    check_trying("entering %d switches, each on a room of its own, and then leaving them",
                 SWITCHES);
    sem_t rooms[SWITCHES];
    struct lightswitch *switches[SWITCHES];
    for (int i = 0; i < SWITCHES; i++) {
        sem_init(&rooms[i], 0, 1);
        switches[i] = new_switch(&rooms[i]);
        lightswitch_enter(switches[i]);
    }
    for (int i = 0; i < SWITCHES; i++) {
        expect_room(&rooms[i], 1);
        lightswitch_leave(switches[i]);
        expect_room(&rooms[i], 0);
        lightswitch_destroy(switches[i]);
    }
}

TEST(two_switches, 3, "two switches do not interfere")
{
    schedules_set_count(20);
    sem_t *rooms = calloc(2, sizeof *rooms);
    CHECK(rooms, "no memory for the rooms");
    struct lightswitch *switches[2];
    check_trying("entering one switch, then making and entering a second on another room");
    for (int i = 0; i < 2; i++) {
        sem_init(&rooms[i], 0, 1);
        switches[i] = new_switch(&rooms[i]);
        lightswitch_enter(switches[i]);
        expect_room(&rooms[i], 1);
    }
    check_trying("leaving two switches, each with a room of its own and one thread inside");
    for (int i = 0; i < 2; i++) {
        lightswitch_leave(switches[i]);
        expect_room(&rooms[i], 0);
    }

    check_trying("using one switch, while a thread sleeps in another whose room is taken");
    sem_wait(&rooms[0]);
    struct actor *sleeper = enter(names[0], switches[0]);
    struct actor *other = enter(names[1], switches[1]);
    CHECK(actor_paused(other), "%s should have gone straight in, but waits at %s", names[1],
          actor_place(other));
    leave(other);
    sem_post(&rooms[0]);
    actors_settle_asleep();
    leave(sleeper);

    check_trying("destroying both switches, and then their rooms");
    for (int i = 0; i < 2; i++) {
        lightswitch_destroy(switches[i]);
        sem_destroy(&rooms[i]);
    }
    free(rooms);
    share_one_room();
    if (schedules_number() == 20)
        use_many_switches();
}

static const char *name_of(int member)
{
    static char name[24];
    snprintf(name, sizeof name, "thread %d", member + 1);
    return name;
}

TEST(room_taken, 6, "the whole group sleeps while somebody else has the room")
{
    schedules_set_count(100);
    const int count = schedules_number() == 20 ? schedules_crowd() : MEMBERS;
    if (count > MEMBERS)
        schedules_allow_steps(CROWD_STEPS);
    sem_t room;
    sem_init(&room, 0, 1);
    struct lightswitch *lightswitch = new_switch(&room);
    struct actor *members[MAX_CROWD];
    check_trying("entering a switch whose room the test has taken");
    sem_wait(&room);
    for (int i = 0; i < count; i++) {
        members[i] = enter(name_of(i), lightswitch);
        CHECK(!actor_paused(members[i]), "%s went in, but its group does not hold the room",
              name_of(i));
    }

    check_trying("freeing the room for %d threads that were waiting to enter", count);
    sem_post(&room);
    actors_settle_asleep();
    for (int i = 0; i < count; i++)
        CHECK(actor_paused(members[i]), "%s should be inside by now, but waits at %s", name_of(i),
              actor_place(members[i]));
    for (int i = 0; i < count; i++) {
        expect_room(&room, count - i);
        leave(members[i]);
    }
    expect_room(&room, 0);
    lightswitch_destroy(lightswitch);
    sem_destroy(&room);
}

/* A group reads the data through its switch, and an outsider takes the room to write it. */
struct house {
    sem_t room;
    struct lightswitch *lightswitch;
    int members_inside;
    bool outsider_inside;
    char data;
};

static void visit_twice(void *argument)
{
    struct house *house = argument;
    for (int visit = 0; visit < 2; visit++) {
        lightswitch_enter(house->lightswitch);
        CHECK(!house->outsider_inside,
              "lightswitch_enter returned while the outsider had the room");
        house->members_inside++;
        actor_reads(&house->data, "reads");
        house->members_inside--;
        lightswitch_leave(house->lightswitch);
    }
}

static void take_room(void *argument)
{
    struct house *house = argument;
    sem_wait(&house->room);
    CHECK(house->members_inside == 0, "the outsider got the room while %d of the group were inside",
          house->members_inside);
    house->outsider_inside = true;
    actor_writes(&house->data, "starts writing");
    actor_writes(&house->data, "ends writing");
    house->outsider_inside = false;
    sem_post(&house->room);
}

TEST(switch_any_order, 5, "the group and an outsider never share the room, in any schedule")
{
    schedules_set_count(400);
    struct house house = {0};
    sem_init(&house.room, 0, 1);
    house.lightswitch = new_switch(&house.room);
    check_trying("entering and leaving on two threads, while an outsider takes the room itself");
    struct actor *actors[] = {actor_start(names[0], visit_twice, &house),
                              actor_start(names[1], visit_twice, &house),
                              actor_start("outsider", take_room, &house)};
    for (int i = 0; i < 3; i++)
        actor_join(actors[i]);
    expect_room(&house.room, 0);
    lightswitch_destroy(house.lightswitch);
    sem_destroy(&house.room);
}
