/* Task 3: neither side starves the other. */
#include "crowds.h"
#include "fair_lock.h"
#include "scripts.h"

TASK(3);
CHECKER(threads);

LOCK_KIND(fair);

TEST(fair_basics, 4, "the fair lock keeps the rules that all three share")
{
    schedules_set_count(30);
    share_then_exclude(&fair);
    wait_for_writer(&fair);
    use_two_locks(&fair);
}

TEST(writer_not_starved, 10, "readers that keep coming cannot keep a writer out")
{
    schedules_set_count(100);
    relay_past_writers(&fair);
}

/* A writer is inside. Readers come, then a second writer, and the first leaves. A correct lock may
 * leave the rest to luck, so the readers get all the luck there is. */
static bool readers_win(struct scene *scene, int readers)
{
    struct visitor *first = arrive(scene, WRITER);
    for (int i = 0; i < readers; i++)
        arrive(scene, READER);
    arrive(scene, WRITER);
    schedules_favour_earlier(true);
    leave(first);
    schedules_favour_earlier(false);
    return find(scene, READER, INSIDE) != NULL;
}

TEST(reader_not_starved, 8, "readers wait for an earlier writer, but a later one has no priority")
{
    schedules_set_count(20);
    struct scene scene;
    open_scene(&scene, &fair);
    check_trying("lining up a writer behind a reader, and a reader behind the writer");
    arrive(&scene, READER);
    arrive(&scene, WRITER);
    relay_readers(&scene);
    close_scene(&scene);

    check_trying("letting a writer leave, with readers waiting and another writer behind them");
    open_scene(&scene, &fair);
    CHECK(readers_win(&scene, 2 + (int)(check_seed() % 3)),
          "the writer went in ahead of readers that came before it, though they ran first.\n"
          "If writers kept coming, they would starve at %s.",
          actor_place(find(&scene, READER, WAITING)->actor));
    close_scene(&scene);
}

static void line_up_behind_writer(struct scene *scene)
{
    check_trying("lining up a writer behind a reader, and %d more threads behind it",
                 schedules_crowd());
    struct visitor *reader = arrive(scene, READER);
    const struct visitor *writer = arrive(scene, WRITER);
    for (int i = 0; i < schedules_crowd(); i++) {
        const struct visitor *late = arrive(scene, i % 7 == 0 ? READER : WRITER);
        CHECK(late->state == WAITING, "%s came while %s was waiting, and went in ahead of it",
              late->name, writer->name);
    }
    leave(reader);
    CHECK(find(scene, WRITER, INSIDE),
          "the room emptied and %s went in, but it was a writer's turn",
          find(scene, READER, INSIDE)->name);
}

TEST(fair_crowd, 2, "the fair lock admits any number of threads, and is freed whole")
{
    admit_crowds(&fair, line_up_behind_writer);
}

TEST(fair_failed_calls, 1, "fair_create returns NULL if there is no memory, and leaks none")
{
    create_without_memory(&fair);
}

TEST(fair_any_order, 5, "a writer is alone in the fair lock, in any schedule")
{
    schedules_set_count(400);
    mingle(&fair);
}
