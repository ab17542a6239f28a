/* Task 3: neither side starves the other. */
#include "fair_lock.h"
#include "scripts.h"

TASK(3);
CHECKER(threads);

LOCK_KIND(fair);

/* A right lock may let the writer win a contest by luck, but not this many in a row. Each contest
 * has new threads, because a schedule can hold one thread back from start to end. */
enum {
    CONTESTS = 24
};

TEST(fair_basics, 4, "the fair lock keeps the rules that all three share")
{
    schedules_set_count(30);
    share_then_exclude(&fair);
    wait_for_writer(&fair);
    use_two_locks(&fair);
}

TEST(writer_not_starved, 13, "readers that keep coming cannot keep a writer out")
{
    schedules_set_count(100);
    relay_past_writers(&fair);
}

/* A writer is inside. Readers come, then a second writer, and the first leaves. */
static bool readers_win(struct scene *scene, int readers)
{
    struct visitor *first = arrive(scene, WRITER);
    for (int i = 0; i < readers; i++)
        arrive(scene, READER);
    arrive(scene, WRITER);
    leave(first);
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
    for (int lost = 1; !readers_win(&scene, 2 + lost % 3); lost++) {
        const struct visitor *reader = find(&scene, READER, WAITING);
        CHECK(lost < CONTESTS,
              "the writer went in ahead of readers that came before it, %d times out of %d.\n"
              "If writers kept coming, %s would starve at %s.",
              lost, lost, reader->name, actor_place(reader->actor));
        close_scene(&scene);
        open_scene(&scene, &fair);
    }
    close_scene(&scene);
}

TEST(fair_any_order, 5, "a writer is alone in the fair lock, in any schedule")
{
    schedules_set_count(400);
    mingle(&fair);
}
