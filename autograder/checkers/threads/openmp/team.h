/* OpenMP on the model. gcc turns each construct into calls to its library, libgomp; the files here
 * take that library's place. This is what they share. */
#ifndef LABKIT_TEAM_H
#define LABKIT_TEAM_H

#include "checkers/threads/detectors/lifetimes.h"
#include "dependences.h"
#include "reductions.h"

/* Defines the model's version of a function of libgomp, whose header clang may lack. */
#define RUNTIME(type, name, ...) HOOK(type, wrapped_##name, __VA_ARGS__)

/* Numbered as omp_sched_t. */
enum loop_kind {
    LOOP_RUNTIME,
    LOOP_STATIC,
    LOOP_DYNAMIC,
    LOOP_GUIDED,
    LOOP_AUTO
};

/* What the omp_set_ functions set. The threads of a region start with those of its parent. */
struct settings {
    int threads;
    int max_active_levels;
    bool dynamic;
    unsigned loop_kind; /* Its top bit stands for `monotonic`. */
    int chunk;
};

/* Tasks that something waits for together: a task's children, or a taskgroup. */
struct task_set {
    struct task_set *outer;              /* For a taskgroup. */
    const struct reductions *reductions; /* For a taskgroup; or NULL. */
    int unfinished;
    bool needs_wait; /* One that could be deferred has been made since the last wait. */
    struct clock done;
};

struct task {
    struct task *next; /* In the team's queue, or among the spare ones. */
    struct task *parent;
    int references; /* Itself until it ends, and each child that is still held. */
    void (*body)(void *);
    void *data;
    struct site site;
    bool final;
    struct settings settings;
    struct capture *captures;
    struct task_set *group;
    struct dependence *dependences;
    struct address *addresses;
    struct task_set children;
    struct clock made;
    uint64_t drawn_at; /* The picture's event that made it. */
    long long number;  /* In the picture. */
};

struct team {
    int size;
    int level;
    int active_level;
    void (*body)(void *);
    void *data;
    struct site site;
    struct member *parent; /* NULL for a thread outside any region, which is a team of one. */
    struct clock started;
    uint64_t drawn_at; /* The picture's event that started it. */

    int arrived; /* At the barrier. */
    uint64_t barriers_passed;
    const struct thread *first_arrival;
    struct site barrier_site;
    int finished; /* At the end of the region. */
    struct clock done;
    struct clock passed;

    struct workshare *first_workshare;
    struct task *queue; /* Tasks that have not started, newest first. */
    int queued;
    int unfinished_tasks;
};

/* One thread's part in one team. */
struct member {
    struct team *team;
    int number;
    struct settings settings;
    struct task *task; /* The one that it is running. */

    struct workshare *workshare; /* The latest loop, sections or single that it came to. */
    uint64_t chunks_taken;
    uint64_t chunk_start;
    uint64_t chunk_end;
    uint64_t ordered_blocks; /* That it has run in this chunk. */
};

/* The machine that the program sees. A test may set these before its first OpenMP call. */
struct openmp_machine {
    int cores;
    int thread_limit;
    int idle_cores; /* The largest team, while dynamic adjustment is on. */
};
struct openmp_machine *team_machine(void);

/* The running thread's part in its innermost team. */
struct member *team_member(void);

/* Runs body(data) on a new team. `prepare`, unless NULL, is called first for each member. */
void team_run(void (*body)(void *), void *data, unsigned threads,
              void (*prepare)(struct member *, const void *), const void *argument);

void team_barrier(void);

/* Ends the schedule unless the running thread is at the site that `first` came to. */
void team_check_same(const char *what, const struct thread *first, const char *verb,
                     struct site site);

/* Starts a taskgroup in the member's task. `reductions` may be NULL. */
void team_open_group(struct member *member, const struct reductions *reductions);

struct task *team_new_task(void);

/* Lets go of a task that has ended. */
void team_drop_task(struct task *task);

void team_queue_task(struct task *task);
void team_run_task(struct task *task);

/* Runs a descendant of `ancestor`, or any task if that is NULL. False if none may start. */
bool team_run_queued_task(const struct task *ancestor);

/* Sleeps until team_wake. The words end the sentence "waits at sum.c:12". */
void team_sleep(const char *words);
void team_wake(const struct team *team);

/* Counts the times that an outermost team has started, passed a barrier or ended. */
extern uint64_t team_phase;

/* How many teams of two threads or more there have been. */
extern uint64_t team_count;

#endif
