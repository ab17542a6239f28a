/* More threads, locks and uses than any guess at "enough". */
#ifndef CROWDS_H
#define CROWDS_H

#include "checkers/threads/counters.h"
#include "scene.h"

enum {
    LOCKS = 1031,
    CROWD_STEPS = 4000000 /* Enough to wake every thread whenever one leaves. */
};

static inline void arrive_in_crowd(struct scene *scene, enum role role)
{
    for (int i = 0; i < schedules_crowd(); i++)
        arrive(scene, role);
}

static inline void admit_readers(struct scene *scene)
{
    check_trying("letting %d readers in together, and a writer after them", schedules_crowd());
    arrive_in_crowd(scene, READER);
    arrive(scene, WRITER);
}

static inline void hold_up_readers(struct scene *scene)
{
    check_trying("keeping %d readers waiting until a writer has left", schedules_crowd());
    arrive(scene, WRITER);
    arrive_in_crowd(scene, READER);
}

/* The roles repeat at no power of two, so a ring of waiters that overflows mixes them up. */
static inline void hold_up_both(struct scene *scene)
{
    check_trying("keeping %d readers and writers waiting until a writer has left",
                 schedules_crowd());
    arrive(scene, WRITER);
    for (int i = 0; i < schedules_crowd(); i++)
        arrive(scene, i % 3 == 0 ? WRITER : READER);
}

static inline bool read_and_write(void *argument)
{
    const struct scene *scene = argument;
    for (enum role role = READER; role <= WRITER; role++) {
        scene->kind->enter(scene->lock, role);
        scene->kind->leave(scene->lock, role);
    }
    return true;
}

static inline void line_up(void *scene, long rounds)
{
    check_trying("lining up at a lock that has had %ld readers and as many writers, so that a "
                 "counter may wrap around",
                 rounds);
    for (int i = 0; i < COUNTERS_ROUNDS; i++) {
        arrive(scene, WRITER);
        arrive(scene, READER);
    }
    empty_scene(scene);
}

static inline void use_for_long(struct scene *scene)
{
    check_trying("using a lock billions of times, so that a counter may wrap around");
    counters_run_ahead(read_and_write, line_up, scene);
}

static inline void use_many_locks(struct scene *scene)
{
    check_trying("using one lock %d times, then as many other locks while a writer is in the first",
                 LOCKS);
    for (int i = 0; i < LOCKS; i++)
        read_and_write(scene);
    arrive(scene, WRITER);
    void *locks[LOCKS];
    for (int i = 0; i < LOCKS; i++)
        locks[i] = new_lock(scene->kind);
    for (int i = 0; i < LOCKS; i++) {
        struct scene other;
        set_scene(&other, scene->kind, locks[i]);
        read_and_write(&other);
        close_scene(&other);
    }
}

/* One script in each schedule. `own_rule` checks with a crowd what sets this lock apart. */
static inline void admit_crowds(const struct lock_kind *kind, void (*own_rule)(struct scene *))
{
    void (*const scripts[])(struct scene *) = {admit_readers, hold_up_readers, hold_up_both,
                                               own_rule,      use_for_long,    use_many_locks};
    const int count = sizeof scripts / sizeof *scripts;
    schedules_set_count(count);
    schedules_allow_steps(CROWD_STEPS);
    struct scene scene;
    open_scene(&scene, kind);
    scripts[(schedules_number() - 1) % count](&scene);
    close_scene(&scene);
    check_trying("destroying the lock");
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
}

#endif
