/* Task 2: readers share the lock, and a writer has it alone. */
#include "crowds.h"
#include "scripts.h"
#include "simple_lock.h"

TASK(2);
CHECKER(threads);

LOCK_KIND(simple);

TEST(readers_share, 5, "readers are inside together, and a writer sleeps until the last has left")
{
    schedules_set_count(50);
    share_then_exclude(&simple);
}

TEST(writer_alone, 5, "readers and writers sleep while a writer is inside")
{
    schedules_set_count(50);
    wait_for_writer(&simple);
}

TEST(readers_first, 4, "a reader joins other readers even while a writer waits")
{
    schedules_set_count(30);
    struct scene scene;
    open_scene(&scene, &simple);
    check_trying("sending a reader to join another, past a waiting writer");
    struct visitor *first = arrive(&scene, READER);
    arrive(&scene, WRITER);
    const struct visitor *second = arrive(&scene, READER);
    CHECK(second->state == INSIDE, "%s should have joined %s, but waits at %s", second->name,
          first->name, actor_place(second->actor));
    close_scene(&scene);
}

TEST(two_locks, 3, "two locks do not interfere")
{
    schedules_set_count(20);
    use_two_locks(&simple);
}

static void pass_a_writer(struct scene *scene)
{
    check_trying("sending %d readers to join another, past a waiting writer", schedules_crowd());
    arrive(scene, READER);
    arrive(scene, WRITER);
    arrive_in_crowd(scene, READER);
    const struct visitor *late = find(scene, READER, WAITING);
    CHECK(!late, "%s should have joined the readers inside, but waits at %s", late->name,
          actor_place(late->actor));
}

TEST(simple_crowd, 2, "the simple lock admits any number of threads, and is freed whole")
{
    admit_crowds(&simple, pass_a_writer);
}

TEST(simple_failed_calls, 1, "simple_create returns NULL if there is no memory, and leaks none")
{
    create_without_memory(&simple);
}

TEST(simple_any_order, 5, "a writer is alone in the simple lock, in any schedule")
{
    schedules_set_count(400);
    mingle(&simple);
}
