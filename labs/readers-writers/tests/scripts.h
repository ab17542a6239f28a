/* Scripts that more than one lock must get through. Most of the checking is in scene.h. */
#ifndef SCRIPTS_H
#define SCRIPTS_H

#include "checkers/core/failures.h"
#include "generator.h"
#include "scene.h"

enum {
    RELAY_READERS = 3
};

static inline void share_then_exclude(const struct lock_kind *kind)
{
    struct scene scene;
    open_scene(&scene, kind);
    check_trying("letting three readers in together");
    struct visitor *readers[3];
    for (int i = 0; i < 3; i++)
        readers[i] = arrive(&scene, READER);

    check_trying("keeping a writer waiting until all three readers have left");
    arrive(&scene, WRITER);
    for (int i = 0; i < 3; i++)
        leave(readers[(check_seed() + i) % 3]);
    close_scene(&scene);
}

static inline void wait_for_writer(const struct lock_kind *kind)
{
    struct scene scene;
    open_scene(&scene, kind);
    check_trying("keeping three readers waiting until a writer has left");
    arrive(&scene, WRITER);
    for (int i = 0; i < 3; i++)
        arrive(&scene, READER);
    empty_scene(&scene);

    check_trying("letting three writers take turns");
    for (int i = 0; i < 3; i++)
        arrive(&scene, WRITER);
    close_scene(&scene);
}

static inline void create_without_memory(const struct lock_kind *kind)
{
    schedules_set_count(1);
    forbid_rwlock();
    while (failures_next()) {
        check_trying("making a %s lock", kind->name);
        struct scene scene;
        set_scene(&scene, kind, kind->create());
        const bool failed = failures_stop();
        CHECK(scene.lock || failed, "%s_create returned NULL, although no call had failed",
              kind->name);
        if (!scene.lock)
            continue;
        arrive(&scene, READER);
        arrive(&scene, WRITER);
        close_scene(&scene);
    }
}

static inline void use_two_locks(const struct lock_kind *kind)
{
    struct scene first;
    struct scene second;
    check_trying("using two locks, each with readers and writers of its own");
    open_scene(&first, kind);
    arrive(&first, READER);
    arrive(&first, WRITER);
    open_scene(&second, kind);
    arrive(&second, READER);
    arrive(&second, WRITER);
    close_scene(&first);
    close_scene(&second);
}

/* Readers are inside, and a writer waits. Each new reader comes before the last one leaves, so the
 * room is never empty unless the lock holds one back. */
static inline void relay_readers(struct scene *scene)
{
    const struct visitor *writer = find(scene, WRITER, WAITING);
    int passed = 0;
    while (passed < RELAY_READERS && arrive(scene, READER)->state == INSIDE) {
        passed++;
        leave(find(scene, READER, INSIDE));
    }
    CHECK(passed < RELAY_READERS,
          "%s starves at %s: %d readers came after it, and each went in ahead of it", writer->name,
          actor_place(writer->actor), passed);
    CHECK(passed == 0, "a reader that came while %s was waiting went in ahead of it", writer->name);

    struct visitor *late = find(scene, READER, WAITING);
    while (late->state == WAITING && find(scene, READER, INSIDE))
        leave(find(scene, READER, INSIDE));
    CHECK(find(scene, WRITER, INSIDE),
          "the room emptied and %s went in, but it was the turn of %s, which waits at %s",
          find(scene, READER, INSIDE)->name, writer->name, actor_place(writer->actor));
}

static inline void relay_past_writers(const struct lock_kind *kind)
{
    struct scene scene;
    open_scene(&scene, kind);
    for (int writers = 1; writers <= 2; writers++) {
        check_trying("sending overlapping readers past %s",
                     writers == 1 ? "a waiting writer" : "two waiting writers");
        arrive(&scene, READER);
        for (int i = 0; i < writers; i++)
            arrive(&scene, WRITER);
        while (find(&scene, WRITER, WAITING)) {
            if (find(&scene, READER, INSIDE))
                relay_readers(&scene);
            leave(find(&scene, WRITER, INSIDE));
        }
        empty_scene(&scene);
    }
    close_scene(&scene);
}

static inline void visit_twice(void *argument)
{
    struct visitor *self = argument;
    for (int visit = 0; visit < 2; visit++) {
        go_in(self);
        if (self->role == WRITER) {
            actor_writes(&self->scene->data, "starts writing");
            actor_writes(&self->scene->data, "ends writing");
        } else {
            actor_reads(&self->scene->data, "reads");
        }
        go_out(self);
    }
}

/* Nothing is scripted here: the schedule decides who moves. */
static inline void mingle(const struct lock_kind *kind)
{
    struct generator numbers = {check_seed()};
    const int writers = 1 + (int)generator_below(&numbers, 2);
    struct scene scene;
    open_scene(&scene, kind);
    check_trying("running two readers and %s, which each take the lock twice",
                 writers == 1 ? "a writer" : "two writers");
    for (int i = 0; i < 2 + writers; i++)
        start_visitor(&scene, i % 2 ? WRITER : READER, visit_twice);
    for (int i = 0; i < scene.count; i++)
        actor_join(scene.visitors[i].actor);
    close_scene(&scene);
}

#endif
