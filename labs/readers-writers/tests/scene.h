/* Readers and writers that come and go at a test's word. After each move all threads come to rest,
 * and the rules that the three locks share are checked. */
#ifndef SCENE_H
#define SCENE_H

#include "check.h"
#include "forbidden.h"
#include "lock_kind.h"

#include <stdio.h>

enum {
    MAX_VISITORS = MAX_CROWD + 4
};

enum state {
    WAITING,
    INSIDE,
    GONE
};

struct visitor {
    struct scene *scene;
    struct actor *actor;
    enum role role;
    enum state state;
    char name[16];
};

struct scene {
    const struct lock_kind *kind;
    void *lock;
    char data; /* What the lock guards. */
    int count;
    struct visitor visitors[MAX_VISITORS];
};

static inline void *new_lock(const struct lock_kind *kind)
{
    forbid_rwlock();
    void *lock = kind->create();
    CHECK(lock, "%s_create returned NULL", kind->name);
    return lock;
}

static inline void set_scene(struct scene *scene, const struct lock_kind *kind, void *lock)
{
    scene->kind = kind;
    scene->lock = lock;
    scene->count = 0;
}

static inline void open_scene(struct scene *scene, const struct lock_kind *kind)
{
    set_scene(scene, kind, new_lock(kind));
}

/* The earliest such visitor, or NULL. */
static inline struct visitor *find(struct scene *scene, enum role role, enum state state)
{
    for (int i = 0; i < scene->count; i++)
        if (scene->visitors[i].role == role && scene->visitors[i].state == state)
            return &scene->visitors[i];
    return NULL;
}

static inline struct visitor *find_either(struct scene *scene, enum state state)
{
    struct visitor *writer = find(scene, WRITER, state);
    return writer ? writer : find(scene, READER, state);
}

static inline void go_in(struct visitor *self)
{
    struct scene *scene = self->scene;
    scene->kind->enter(scene->lock, self->role);
    const struct visitor *rival =
        self->role == WRITER ? find_either(scene, INSIDE) : find(scene, WRITER, INSIDE);
    CHECK(!rival, "%s went in while %s was inside, but a writer must be alone", self->name,
          rival->name);
    self->state = INSIDE;
}

static inline void go_out(struct visitor *self)
{
    self->state = GONE;
    self->scene->kind->leave(self->scene->lock, self->role);
}

static inline void stay_inside(void *visitor)
{
    go_in(visitor);
    actor_pause("is inside");
    go_out(visitor);
}

static inline struct visitor *start_visitor(struct scene *scene, enum role role,
                                            void (*body)(void *))
{
    static unsigned short arrivals[2]; /* In all scenes, so that no two threads share a name. */
    struct visitor *visitor = &scene->visitors[scene->count++];
    *visitor = (struct visitor){.scene = scene, .role = role, .state = WAITING};
    snprintf(visitor->name, sizeof visitor->name, "%s %d", role == WRITER ? "writer" : "reader",
             ++arrivals[role]);
    visitor->actor = actor_start(visitor->name, body, visitor);
    return visitor;
}

static inline void come_to_rest(struct scene *scene)
{
    actors_settle_asleep();

    /* Nobody is left to wake this one. The join fails, and says what each thread waits for. */
    const struct visitor *waiter = find_either(scene, WAITING);
    if (waiter && !find_either(scene, INSIDE))
        actor_join(waiter->actor);

    const struct visitor *reader = find(scene, READER, WAITING);
    CHECK(!reader || find(scene, WRITER, INSIDE) || find(scene, WRITER, WAITING),
          "%s waits at %s, but no writer is inside or waiting: readers must share the lock",
          reader->name, actor_place(reader->actor));
}

/* A new thread asks for the lock. If it gets in, it stays until the test tells it to leave. */
static inline struct visitor *arrive(struct scene *scene, enum role role)
{
    struct visitor *visitor = start_visitor(scene, role, stay_inside);
    come_to_rest(scene);
    return visitor;
}

static inline void leave(struct visitor *visitor)
{
    actor_resume(visitor->actor);
    actor_join(visitor->actor);
    come_to_rest(visitor->scene);
}

/* Lets everyone have their turn and leave. */
static inline void empty_scene(struct scene *scene)
{
    while (find_either(scene, INSIDE))
        leave(find_either(scene, INSIDE));
}

static inline void close_scene(struct scene *scene)
{
    empty_scene(scene);
    scene->kind->destroy(scene->lock);
}

#endif
