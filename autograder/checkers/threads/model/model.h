/* The inside of the model: the threads of one schedule, and the steps they take.
 *
 * Before each schedule, every static variable of the program is put back as it was, the model's own
 * included. So counters here need no resetting. Tables too large to copy come from reserve_memory,
 * with their lengths in static variables. */
#ifndef LABKIT_MODEL_H
#define LABKIT_MODEL_H

#include "checkers/core/hooks.h"
#include "checkers/core/reserve.h"
#include "checkers/threads/schedules.h"
#include "clock.h"
#include "record.h"

#include <stddef.h>

enum {
    MAX_CALLERS = 64,
    MAX_KEYS = 32,
    POISON = 0xa5
};

#define NEVER INT64_MAX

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
    WOKEN_SPURIOUSLY
};

/* How a thread is looping; progress.c keeps it. */
struct looping {
    uint64_t calls; /* Into student code. A loop in the test's own code is no busy wait. */
    uint64_t noise; /* Random numbers and clock readings taken, which its stack may not show. */
    uint64_t world; /* When it came to its latest step. */
    uint64_t repeats;
    uint64_t anchor;
    uint64_t anchor_changes;
    uint64_t since_anchor;
    uint64_t span;
    uint64_t laps;
    uint64_t idle_since;
    uint64_t last_step;
    uint64_t last_change;
    uint64_t last_failed_try;
};

struct thread {
    uint32_t id;
    enum thread_state state;
    enum wait_kind wait;
    const void *awaited;
    const char *awaited_words; /* For WAIT_TEAM: the end of "waits at sum.c:12". */
    int64_t deadline;
    enum wake_cause woken;

    void *(*function)(void *);
    void *argument;
    void *result;
    bool by_student;
    bool detached;
    bool joined;
    bool entered_student_code;
    bool in_task; /* One made by `omp task` or `omp taskloop`. */

    const char *call; /* The name of the one that it is making. */
    struct site site;
    struct site write_site;
    const char *frame; /* Its stack from here up is the program's. */
    const char *stack_top;
    uint32_t depth; /* Of calls within student code. */
    uint32_t locks_held;
    uint32_t blocks;     /* Basic blocks run since its last step. */
    uint64_t work;       /* Basic blocks run in all, and the cost of taking locks. */
    uint64_t elapsed;    /* The same, and those that others ran while it waited for them. */
    uint64_t step_count; /* Long steps apart. */
    struct event *event; /* The row for this step, if it has one. */
    struct actor_counts counts;
    struct looping looping;

    struct clock clock;
    struct clock fenced;  /* Its clock at its latest release fence. */
    struct clock pending; /* What an acquire fence would now acquire. */
    uintptr_t callers[MAX_CALLERS];
    void *specific[MAX_KEYS];
};

struct model {
    struct plan plan;
    struct record *record;
    uint64_t generation; /* Differs for each schedule in a process, and is never 0. */
    struct thread *threads;
    uint32_t thread_count;
    struct thread *self; /* The one that is running, or NULL between schedules. */
    uint64_t steps;
    int64_t now; /* Nanoseconds, on a clock that only the model moves. */

    /* If set, it hears of each access that the race detector does. */
    void (*watcher)(const void *address, size_t size, unsigned access, struct site site);

    /* If set, these may fail an access before the race detector sees it, and hear of each return
     * from a function of the student's. */
    void (*guard)(const void *address, const char *verb, struct site site);
    void (*returning)(const void *stack_pointer, const void *return_address);
};
extern struct model model;

/* Zeroed memory for the model's own use, which lasts until the schedule ends. */
void *model_scratch(size_t bytes, size_t alignment);

/* Ends the schedule. */
_Noreturn void model_finish(void);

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

#define CALLER __builtin_return_address(0)

/* The first line of a replacement. It notes where the program made the call. Outside a schedule, as
 * in a constructor, the call cannot be modelled. */
#define ENTER(name) model_enter(name, CALLER, __builtin_dwarf_cfa())
struct thread *model_enter(const char *call, const void *return_address, const void *frame);

/* See schedules_forbid. */
void model_forbid(const char *prefix, const char *instead);

#endif
