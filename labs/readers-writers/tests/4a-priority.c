/* Task 4: writers go before readers, whoever came first. */
#include "crowds.h"
#include "priority_lock.h"
#include "scripts.h"

TASK(4);
CHECKER(threads);

LOCK_KIND(priority);

TEST(priority_basics, 3, "the priority lock keeps the rules that all three share")
{
    schedules_set_count(30);
    share_then_exclude(&priority);
    wait_for_writer(&priority);
    use_two_locks(&priority);
}

TEST(readers_held_back, 4, "a waiting writer stops new readers")
{
    schedules_set_count(50);
    relay_past_writers(&priority);
}

/* The writer inside leaves, while another waits. */
static void hand_over(struct scene *scene)
{
    const struct visitor *writer = find(scene, WRITER, WAITING);
    leave(find(scene, WRITER, INSIDE));
    const struct visitor *reader = find(scene, READER, INSIDE);
    CHECK(!reader, "%s went in while %s was waiting at %s: writers must go first", reader->name,
          writer->name, actor_place(writer->actor));
}

TEST(writers_first, 11, "waiting writers go before readers that have waited longer")
{
    schedules_set_count(100);
    struct scene scene;
    open_scene(&scene, &priority);
    check_trying("sending writer after writer past two waiting readers");
    arrive(&scene, WRITER);
    arrive(&scene, READER);
    arrive(&scene, READER);
    arrive(&scene, WRITER);
    for (int turn = 0; find(&scene, WRITER, WAITING); turn++) {
        if (turn < 2)
            arrive(&scene, WRITER);
        hand_over(&scene);
    }
    close_scene(&scene);

    /* A reader that is half way in when the first writer comes must not get ahead either. */
    open_scene(&scene, &priority);
    check_trying("letting a reader and a writer come at the same moment, then another writer");
    for (int round = 0; round < 3; round++) {
        start_visitor(&scene, READER, stay_inside);
        if (arrive(&scene, WRITER)->state == INSIDE) {
            arrive(&scene, WRITER);
            hand_over(&scene);
        }
        empty_scene(&scene);
    }
    close_scene(&scene);
}

static void pass_a_reader(struct scene *scene)
{
    check_trying("sending %d writers past a waiting reader", schedules_crowd());
    arrive(scene, WRITER);
    arrive(scene, READER);
    arrive_in_crowd(scene, WRITER);
    while (find(scene, WRITER, WAITING))
        hand_over(scene);
}

TEST(priority_crowd, 2, "the priority lock admits any number of threads, and is freed whole")
{
    admit_crowds(&priority, pass_a_reader);
}

TEST(priority_failed_calls, 1, "priority_create returns NULL if there is no memory, and leaks none")
{
    create_without_memory(&priority);
}

TEST(priority_any_order, 4, "a writer is alone in the priority lock, in any schedule")
{
    schedules_set_count(400);
    mingle(&priority);
}
