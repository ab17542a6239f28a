/* What passes between the search and the model: a plan for a schedule going in, and a record of it
 * coming out. The model runs in a child process, so the record is in shared memory. */
#ifndef LABKIT_RECORD_H
#define LABKIT_RECORD_H

#include "checkers/core/fault.h"

enum {
    MAX_THREADS = 128,
    MAX_TURNS = 4096,
    MAX_EVENTS = 1024,
    THREAD_NAME_SIZE = 16,
    OBJECT_NAME_SIZE = 16,
    MAX_TRYING_LENGTH = 512
};

/* One thread takes `steps` steps. With 0 steps, it is woken early instead. */
struct turn {
    uint32_t thread;
    uint32_t steps;
};

struct script {
    uint32_t count;
    bool cut_short; /* There were more turns than fit. */
    struct turn turns[MAX_TURNS];
};

struct plan {
    void (*body)(void); /* What the first thread runs. */
    bool is_program;    /* It is a whole program's main, not a test. */
    uint64_t step_limit;
    uint64_t seed;
    const struct script *script; /* To follow, in place of the seed's own choices; or NULL. */
    bool stop_at_fault;          /* For a debugger: abort on the spot. */
};

/* The rows for a wait on a condition variable, and for its end when nothing caused that. */
#define CONDITION_WAIT "cond_wait"
#define SPURIOUS_WAKE "wakes with no signal"

/* The row, or the outcome, of a step that finds its lock or semaphore taken. */
#define OBJECT_WAIT "waits"

/* A row of the table. Its strings are literals, so they mean the same in both processes. */
struct event {
    struct site site; /* 0 for a test's note. */
    const char *what;
    const char *outcome;           /* Or NULL. */
    char object[OBJECT_NAME_SIZE]; /* Empty unless the test named it. */
    long long before;
    long long after;
    uint8_t thread;
    bool shows_before;
    bool shows_after;
    bool relaxed;
    bool again; /* It starts a lap of a loop, and later laps are left out. */
};

struct record {
    uint64_t seed;
    bool complete;        /* The schedule ran to its end or to a fault. */
    int wanted_schedules; /* As the test set it, or 0. */
    uint64_t steps;       /* Weighted by their cost. */
    uint32_t thread_count;

    uint64_t event_count;
    uint64_t first_relevant;   /* No event before this one bears on those after it. */
    uint64_t earlier_position; /* Of a race's earlier access: it came before this event. */
    struct event earlier;
    char trying[MAX_TRYING_LENGTH];
    bool irrelevant[MAX_THREADS]; /* Joined before the test began what it is trying. */
    char names[MAX_THREADS][THREAD_NAME_SIZE];

    struct event events[MAX_EVENTS]; /* A ring of the latest. */
    struct script script;            /* The turns that were taken. */
    struct fault fault;
};

/* Call once in a process. Real threads are slower than the default, but a debugger can see them. */
void model_prepare(struct record *record, bool real_threads);

/* Call after model_prepare, to run more than one schedule in the process. False if the program has
 * so many static variables that a new process is cheaper than putting them back. */
bool model_save_statics(void);

/* Runs one schedule, with the program's static variables as they were saved. After a
 * crash it does not return: the record is complete, and the process exits. */
void model_run(const struct plan *plan);

#endif
