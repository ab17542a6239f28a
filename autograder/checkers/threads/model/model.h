/* The state of one schedule: its threads and synchronisation objects. All else builds on this.
 *
 * Before each schedule, every static variable of the program is put back as it was, the model's own
 * included. So counters here need no resetting. Tables too large to copy come from reserve_memory,
 * with their lengths in static variables, and what each thread has of its own is in its struct. */
#ifndef LABKIT_MODEL_H
#define LABKIT_MODEL_H

#include "checkers/core/hooks.h"
#include "checkers/core/reserve.h"
#include "checkers/threads/schedules.h"
#include "clock.h"
#include "context.h"

enum {
    MAX_CALLERS = 64,
    MAX_KEYS = 32,
    MAX_FORBIDDEN = 16,
    MAX_OBJECTS = 1 << 18
};

#define NEVER INT64_MAX
#define UNUSED __attribute__((unused))

enum thread_state {
    THREAD_RUNNABLE,
    THREAD_ASLEEP,
    THREAD_ENDED
};
enum wait_kind {
    WAIT_OBJECT,
    WAIT_JOIN,
    WAIT_TIME,
    WAIT_SETTLE,
    WAIT_PAUSE,
    WAIT_TEAM, /* For the rest of its OpenMP team. */
    WAIT_POOL  /* For a parallel region to take part in. */
};
enum wake_cause {
    WOKEN,
    WOKEN_BY_TIME,
    WOKEN_SPURIOUSLY,
    WOKEN_BY_CANCEL
};

/* How a thread is looping; detectors/progress.c keeps it. */
struct looping {
    uint64_t calls;         /* Into student code. A loop in the test's own code is no busy wait. */
    uint64_t hidden_inputs; /* Random numbers and clock readings, which its stack may not show. */
    uint64_t shared_hash;   /* When it came to its latest step. */
    uint64_t repeats;
    uint64_t checkpoint; /* A hash of the state that it may come back to. */
    uint64_t checkpoint_changes;
    uint64_t since_checkpoint;
    uint64_t span;
    uint64_t cycles; /* Times that it has come back to the checkpoint. */
    uint64_t idle_since;
    uint64_t last_step;
    uint64_t last_change;
    uint64_t last_failed_try;
    uint64_t last_won_try; /* One that succeeded where the latest had failed. */
    uint64_t last_look;    /* At memory that another thread could change. */
    uint64_t last_print;
    uint64_t last_nap;
    uint64_t place; /* The site and object of its latest step, unless that was a failed try. */
    uint64_t failed_place;
};

/* api/cancellation.c keeps it. */
struct cancellation {
    bool is_asked;
    bool is_disabled;
    bool is_asynchronous;
    bool is_due; /* It is asked for, enabled and asynchronous. */
    struct clock asked_at;
    void *cleanups; /* The innermost buffer of a pthread_cleanup_push. */
};

struct thread {
    uint32_t id;     /* Its place in model.threads, which may have been an ended thread's. */
    uint32_t number; /* How many threads were started before it. */
    uint32_t context;
    enum thread_state state;
    enum wait_kind wait;
    const void *awaited;
    const char *awaited_words; /* For WAIT_TEAM: the end of "waits at sum.c:12". */
    int64_t deadline;
    enum wake_cause woken;

    void *(*function)(void *);
    void *argument;
    void *result;
    size_t asked_stack; /* In bytes; 0 if it did not ask. */
    bool by_student;
    bool detached;
    bool joined;
    bool being_joined;
    bool entered_student_code;
    bool in_task; /* One made by `omp task` or `omp taskloop`. */

    const char *call; /* The name of the one that it is making. */
    struct site site;
    struct site write_site;
    const char *frame; /* Its stack from here up is the program's. */
    const char *stack_top;
    uint32_t depth; /* Of calls within student code. */
    uint32_t locks_held;
    const struct object *last_lock; /* That it took, whether or not it still holds it. */
    uint32_t blocks;                /* Basic blocks run since its last step. */
    uint64_t work;                  /* Basic blocks run in all, and the cost of taking locks. */
    uint64_t elapsed;     /* The same, and those that others ran while it waited for them. */
    uint64_t step_count;  /* Not counting long steps. */
    uint64_t called_at;   /* The step at which a test last called into student code on it. */
    uint64_t ended_at;    /* How many events there had been. */
    uint64_t stale_draws; /* See strategy_staleness. */
    struct event *event;  /* The row for this step, if it has one. */
    struct actor_counts counts;
    struct looping looping;
    struct cancellation cancellation;
    int32_t demotion; /* The higher, the later it was put behind all others; 0 if it never was. */

    struct capture *stack_captures; /* Pointers into its stack; newest, and so deepest, first. */
    const struct capture *task_captures; /* Those of the task that it is running. */
    struct member *member;               /* Its part in an OpenMP team; NULL if it has no work. */
    bool pooled;                         /* OpenMP started it. */

    struct clock clock;
    struct clock fenced;  /* Its clock at its latest release fence. */
    struct clock pending; /* What an acquire fence would now acquire. */
    uintptr_t callers[MAX_CALLERS];
    const char *stack_ends[MAX_CALLERS]; /* Where each of those calls was last seen to end. */
    void *specific[MAX_KEYS];
};

enum object_kind {
    OBJECT_NONE,
    OBJECT_MUTEX,
    OBJECT_SPINLOCK,
    OBJECT_CRITICAL,
    OBJECT_OPENMP_LOCK,
    OBJECT_RWLOCK, /* The last of the locks. */
    OBJECT_SEMAPHORE,
    OBJECT_CONDITION,
    OBJECT_BARRIER,
    OBJECT_ONCE
};

struct object {
    enum object_kind kind;
    const void *address;
    char name[OBJECT_NAME_SIZE]; /* Empty unless the test named it. */
    struct site made_at;
    struct site destroyed_at; /* 0 while it lives. */
    int attribute;            /* A mutex's type; a semaphore's first value; a barrier's size. */
    long count;               /* Times locked; readers; tokens; arrivals; 1 when a once is done. */
    struct thread *holder;    /* For a semaphore, its last taker. */
    struct site taken_at;
    uint64_t taken_in_call;    /* The holder's looping.calls at the time. */
    const char *missed_signal; /* How a condition's last signal left a waiter out, or NULL. */
    struct site signalled_at;
    struct clock clock;
    struct clock readers_clock;
    uint16_t *read_locks; /* For a rwlock: how many each thread holds. */
};

/* For thread-specific data. A key is not reused within a schedule. */
struct key {
    void (*destructor)(void *);
    bool live;
};

/* See schedules_forbid. */
struct forbidden_call {
    const char *prefix;
    size_t length;
    const char *instead;
};

struct model {
    struct plan plan;
    struct record *record;
    uint64_t generation; /* Differs for each schedule in a process, and is never 0. */
    struct thread *threads;
    uint32_t thread_count;
    uint32_t started_count; /* More than that, once ended threads have given up their places. */
    uint32_t ended_count;
    struct thread *self; /* The one that is running, or NULL between schedules. */
    uint64_t steps;
    uint64_t last_progress; /* The step at which any thread last did something new. */
    int64_t now;            /* Nanoseconds, on a clock that only the model moves. */

    uint64_t settle_end; /* The step after which the test's actors_settle returns anyway. */
    uint64_t settled_at; /* The step at which it last returned. */
    /* All that other threads have done is ordered before the running one's accesses, and all that
     * they will do after them: it is the first, and any others wait in OpenMP's pool. */
    bool is_alone;

    bool favours_earlier;  /* See schedules_favour_earlier. */
    bool failure_may_exit; /* See schedules_fail_call. */
    bool is_exiting;
    bool is_drawn; /* See drawing/lanes.h. */

    /* While this is on, the thread whose `elapsed` is smallest goes next, so the run is one on
     * cores of equal speed, a core for each thread. */
    bool equal_speed;

    struct object *objects;
    uint32_t object_count;
    struct key keys[MAX_KEYS];
    uint32_t key_count;
    struct forbidden_call forbidden[MAX_FORBIDDEN];
    size_t forbidden_count;
    const void *shared_errno; /* Fibers have one between them, so accesses to it never race. */

    /* Until these are set, a return and an access are no concern of detectors/lifetimes.c. */
    bool has_captures;
    bool has_dead_frames;

    /* The memory checker sets these, to hear of the program's accesses, and of a schedule that ends
     * or is cut short without a fault. */
    void (*on_access)(const void *address, size_t size, unsigned access, struct site site);
    void (*on_finish)(void);

    /* If a picture is wanted, it hears of any end, once the record has its fault. */
    void (*on_close)(void);
};
extern struct model model;

/* Ends the schedule. */
_Noreturn void model_finish(void);

/* The program is ending. If the test allows that now, the schedule has passed and this exits. */
void model_excuse_exit(void);

static inline const char *thread_name(const struct thread *thread)
{
    return model.record->names[thread->id];
}

static inline struct site thread_site(const struct thread *thread, const void *return_address)
{
    const bool nested = thread->depth > 1 && thread->depth <= MAX_CALLERS;
    return (struct site){(uintptr_t)return_address - 1,
                         nested ? thread->callers[thread->depth - 1] : 0};
}

/* For a call of the test's that may let other threads run. */
#define NOTE_FRAME() (model.self->frame = __builtin_dwarf_cfa())

/* Whether a thread can go on without another's help: it is runnable, or has a deadline. */
static inline bool thread_is_active(const struct thread *thread)
{
    return thread->state == THREAD_RUNNABLE ||
           (thread->state == THREAD_ASLEEP && thread->deadline != NEVER);
}

static inline bool thread_sleeps_on(const struct thread *thread, const void *awaited)
{
    return thread->state == THREAD_ASLEEP && thread->awaited == awaited;
}

/* The kind of object on which the thread sleeps, or OBJECT_NONE. */
static inline enum object_kind thread_awaited_kind(const struct thread *thread)
{
    const struct object *object = thread->awaited;
    return thread->state == THREAD_ASLEEP && thread->wait == WAIT_OBJECT ? object->kind
                                                                         : OBJECT_NONE;
}

/* Time spent waiting for another thread has elapsed too. */
static inline void thread_catch_up(struct thread *waiter, const struct thread *awaited)
{
    if (waiter->elapsed < awaited->elapsed)
        waiter->elapsed = awaited->elapsed;
}

static inline void thread_wake(struct thread *thread, enum wake_cause cause)
{
    thread_catch_up(thread, model.self);
    thread->state = THREAD_RUNNABLE;
    thread->woken = cause;
    thread->deadline = NEVER;
}

/* Adds a row to the table of events, without taking a step. */
static inline struct event *model_add_event(const char *what, struct site site)
{
    struct record *record = model.record;
    struct event *event = &record->events[record->event_count++ % MAX_EVENTS];
    *event = (struct event){.site = site, .what = what, .thread = (uint16_t)model.self->id};
    return event;
}

const char *object_kind_name(enum object_kind kind);

/* The thread that holds it, or one of its readers; or NULL. */
const struct thread *object_holder(const struct object *object);

#define CALLER __builtin_return_address(0)

/* The first line of a replacement. It notes where the program made the call. Outside a schedule, as
 * in a constructor, the call cannot be modelled. */
#define ENTER(name) model_enter(name, CALLER, __builtin_dwarf_cfa())
struct thread *model_enter(const char *call, const void *return_address, const void *frame);

/* For a %s. Two rows: "  NAME  VERB at queue.c:41REST", and the code under it. */
const char *describe_thread(const struct thread *thread, const char *verb, struct site site,
                            const char *rest);

/* Ends the schedule with "THREAD calls CALL at PLACE, " and the rest. */
_Noreturn void raise_misuse(const char *format, ...) PRINTS(1);

#endif
