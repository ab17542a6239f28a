/* Task 4: the same promises, from a lock whose waiters spin for a while and then sleep. */
#include "cpu.h"
#include "hybrid.h"
#include "rooms.h"

TASK(4);
CHECKER(threads);

DEFINE_KIND(hybrid);

enum {
    SLEEPERS = 3,
    /* Three for each try, and a few for going to sleep. */
    MAX_OPERATIONS = 3 * HYBRID_MOST_TRIES + 10,
    MAX_RELAXES = 10000,
    QUIET_USES = MAX_OPERATIONS + 1,
    STEADY_WAITS = 70,
    MAX_WAITS = HYBRID_MOST_TRIES + 10
};

static long relaxes;

void cpu_count_relax(void)
{
    relaxes++;
}

/* A failed exchange is in both of the last two counts, and a sem_trywait only in the last. */
static long operations_since(struct actor_counts before, const struct actor *actor)
{
    const struct actor_counts now = actor_counts(actor);
    const long writes = now.atomic_writes - before.atomic_writes;
    const long failures = now.failed_tries - before.failed_tries;
    return now.atomic_reads - before.atomic_reads + (writes > failures ? writes : failures);
}

/* Holds the lock until a second thread has fallen asleep on it, then lets both finish. Returns how
 * many operations that thread made before it slept. */
static long outlast_waiter(struct room *room)
{
    struct visitor holder;
    struct visitor waiter;
    occupy(&holder, "holder", room, 1);
    relaxes = 0;
    start_visitor(&waiter, "waiter", room, 1, false);
    actors_settle_asleep();
    const long operations = operations_since((struct actor_counts){0}, waiter.actor);
    CHECK(relaxes <= MAX_RELAXES,
          "Expected at most %d calls of cpu_relax before the waiter slept, but it made %ld.",
          MAX_RELAXES, relaxes);
    dismiss(&holder);
    actor_join(waiter.actor);
    return operations;
}

TEST(hybrid_waits, 3, "a thread waits while this lock is held, and for no other")
{
    schedules_set_count(50);
    expect_waiting(&hybrid_kind);
}

/* Each that wakes goes through before the next runs, which takes the fewest steps. */
static void expect_crowd_woken(void)
{
    struct room room = new_room(&hybrid_kind);
    struct visitor holder;
    struct visitor waiters[MAX_CROWD];
    const int count = schedules_crowd();
    schedules_allow_steps(CROWD_STEPS);
    check_trying("holding the lock until %d threads sleep, then unlocking", count);
    occupy(&holder, "holder", &room, 1);
    for (int i = 0; i < count; i++) {
        start_visitor(&waiters[i], waiter_name(i), &room, 1, false);
        actors_settle_asleep();
    }
    schedules_favour_earlier(true);
    dismiss(&holder);
    for (int i = 0; i < count; i++)
        actor_join(waiters[i].actor);
    hybrid_destroy(room.lock);
}

TEST(hybrid_sleeps, 8, "waiters fall asleep, and each is woken in the end")
{
    schedules_set_count(200);
    struct room room = new_room(&hybrid_kind);
    struct visitor holder;
    struct visitor waiters[SLEEPERS];
    check_trying("holding the lock for a long time while %d threads wait", SLEEPERS);
    occupy(&holder, "holder", &room, 1);
    for (int i = 0; i < SLEEPERS; i++)
        start_visitor(&waiters[i], waiter_name(i), &room, 1, true);
    actors_settle_asleep();

    check_trying("passing the lock from one sleeper to the next");
    for (int i = 0; i <= SLEEPERS && room.inside; i++) {
        actor_resume(room.inside->actor);
        actors_settle_asleep();
    }
    actor_join(holder.actor);
    for (int i = 0; i < SLEEPERS; i++)
        actor_join(waiters[i].actor);

    check_trying("unlocking and at once locking again, while 2 threads sleep");
    occupy(&holder, "holder", &room, 3);
    for (int i = 0; i < 2; i++)
        start_visitor(&waiters[i], waiter_name(i), &room, 1, false);
    actors_settle_asleep();
    holder.stays = false;
    dismiss(&holder);
    for (int i = 0; i < 2; i++)
        actor_join(waiters[i].actor);
    hybrid_destroy(room.lock);
    if (schedules_number() == LARGE_SCHEDULE)
        expect_crowd_woken();
}

TEST(hybrid_excludes, 13, "whenever the holder unlocks, no wake-up is lost and none lets two in")
{
    schedules_set_count(1000);
    struct room room = new_room(&hybrid_kind);
    rush(&room);

    struct visitor holder;
    struct visitor waiter;
    check_trying("asking for a held lock, after other threads have fought over it and gone");
    occupy(&holder, "holder", &room, 1);
    start_visitor(&waiter, "waiter", &room, 1, false);
    actors_settle();
    dismiss(&holder);
    actor_join(waiter.actor);
    hybrid_destroy(room.lock);
}

static void expect_some_tries(long operations)
{
    CHECK(operations >= HYBRID_FEWEST_TRIES,
          "Expected at least %d tries before the waiter slept, but it made no more than %ld.",
          HYBRID_FEWEST_TRIES, operations);
}

static void expect_bounded_tries(long operations)
{
    expect_some_tries(operations);
    CHECK(operations <= MAX_OPERATIONS,
          "Expected at most %d tries before the waiter slept, but it went to the lock %ld times.",
          HYBRID_MOST_TRIES, operations);
}

static void keep_coming(void *argument)
{
    struct visitor *visitor = argument;
    for (actor_pause("is away"); visitor->visits > 0; actor_pause("is away"))
        visit(visitor);
}

/* A lock may adapt its number of tries, so the waits go on for as long as that changes. */
static void expect_tries_stay_bounded(struct room *room)
{
    schedules_allow_steps(3L * MAX_WAITS * MAX_OPERATIONS);
    struct visitor waiter = {.name = "waiter", .room = room, .visits = 1};
    waiter.actor = actor_start(waiter.name, keep_coming, &waiter);
    actors_settle();
    long latest = 0;
    for (int waits = 0, steady = 0; waits < MAX_WAITS && steady < STEADY_WAITS; waits++) {
        check_trying("counting the tries of a thread that has had to sleep %d times before", waits);
        hybrid_lock(room->lock);
        const struct actor_counts before = actor_counts(waiter.actor);
        actor_resume(waiter.actor);
        actors_settle_asleep();
        const long operations = operations_since(before, waiter.actor);
        expect_bounded_tries(operations);
        steady = operations == latest ? steady + 1 : 0;
        latest = operations;
        hybrid_unlock(room->lock);
        actors_settle();
    }
    waiter.visits = 0;
    dismiss(&waiter);
}

TEST(hybrid_spins_first, 6, "a waiter tries from 10 to 1,000 times before it sleeps")
{
    schedules_set_count(100);
    struct room room = new_room(&hybrid_kind);
    check_trying("counting the tries of a thread that waits for a held lock");
    expect_bounded_tries(outlast_waiter(&room));
    if (schedules_number() == LARGE_SCHEDULE)
        expect_tries_stay_bounded(&room);
    rush(&room);
    hybrid_destroy(room.lock);
    check_trying("destroying the lock");
    CHECK(!schedules_leak(), "The memory from %s was never freed.", schedules_leak());
}

TEST(hybrid_no_stray_tokens, 4, "unlocking with nobody waiting leaves no wake-ups behind")
{
    schedules_set_count(5);
    struct room room = new_room(&hybrid_kind);
    check_trying("making one thread wait for the lock");
    outlast_waiter(&room);
    check_trying("making a thread wait again, after %d uses of the lock with nobody waiting",
                 QUIET_USES);
    for (int i = 0; i < QUIET_USES; i++) {
        hybrid_lock(room.lock);
        hybrid_unlock(room.lock);
    }
    const long operations = outlast_waiter(&room);
    expect_some_tries(operations);
    CHECK(operations <= MAX_OPERATIONS,
          "Expected at most %d tries before the waiter slept, but it went to the lock %ld times.\n"
          "Did the earlier unlocks leave tokens in the semaphore?",
          HYBRID_MOST_TRIES, operations);
    rush(&room);
    hybrid_destroy(room.lock);
}

TEST(hybrid_failed_calls, 1, "hybrid_create gives a lock that works, or NULL if there is no memory")
{
    create_without_memory(&hybrid_kind);
}
