/* What passes between the search and the model: a plan for a schedule going in, and a record of it
 * coming out. The model runs in a child process, so the record is in shared memory. */
#ifndef LABKIT_RECORD_H
#define LABKIT_RECORD_H

#include "checkers/core/fault.h"

enum {
    MAX_THREADS = 1024,
    MAX_SLICES = 4096,
    MAX_EVENTS = 1024,
    THREAD_NAME_SIZE = 16,
    OBJECT_NAME_SIZE = 16,
    MAX_TRYING_LENGTH = 512,
    MAX_WARNING_LENGTH = 512,
    MAX_VALUE_SHOWN = 1000000
};

/* The signatures of a FINDING_LIMIT that says only that the schedule was too long to follow. */
enum {
    OUT_OF_TIME = 1,
    OUT_OF_ROOM,
    NEVER_ENDS
};

/* A time slice: one thread takes `steps` steps. With 0 steps, it is woken early instead. */
struct slice {
    uint32_t thread;
    uint32_t steps;
};

/* The choices of one schedule, which can be edited and replayed. */
struct choices {
    uint32_t count;
    bool truncated; /* There were more slices than fit. */
    uint64_t stale; /* A bit for each access that misses a store. Some may share one. */
    struct slice slices[MAX_SLICES];
};

/* The cases of a schedule are numbered: see drawing/cases.h. A whole program has one. */
enum {
    NO_CASE,
    FIRST_CASE,
    LAST_CASE = INT32_MAX
};

/* The case that would make the best picture. */
struct showcase {
    uint64_t seed;
    uint32_t number;
    uint64_t points;
};

struct plan {
    void (*body)(void); /* What the first thread runs. */
    bool is_program;    /* It is a whole program's main, not a test. */
    uint64_t step_limit;
    double time_limit; /* It is cut short when program_time_spent reaches this; 0 for never. */
    uint64_t seed;
    const struct choices *choices; /* To follow, in place of the seed's own choices; or NULL. */
    uint32_t drawn_case;
    bool stop_at_fault; /* For a debugger: abort on the spot. */
};

/* The rows for a wait on a condition variable, and for its end when nothing caused that. */
#define CONDITION_WAIT "cond_wait"
#define SPURIOUS_WAKE "wakes with no signal"

/* The row, or the outcome, of a step that finds its lock or semaphore taken. */
#define OBJECT_WAIT "waits"
#define OBJECT_GOT "gets it"

/* A row of the table. Its strings are literals, so they mean the same in both processes. */
struct event {
    struct site site; /* 0 for a test's note. */
    const char *what;
    const char *outcome;           /* Or NULL. */
    char object[OBJECT_NAME_SIZE]; /* Empty unless the test named it. */
    long long before;
    long long after;
    struct {
        struct site site; /* 0 unless an atomic has missed the last store to its variable. */
        long long value;
        uint32_t row_count; /* When that was made. */
        uint16_t thread;
    } missed;
    uint16_t thread;
    bool shows_before;
    bool shows_after;
    bool relaxed;
    bool again; /* It starts a repeat of a loop, and later ones are left out. */
};

struct record {
    uint64_t seed;
    bool complete;        /* The schedule ran to its end or to a fault. */
    int wanted_schedules; /* As the test set it, or 0. */
    bool only_races;      /* It ends quietly at any other fault. */
    uint64_t steps;
    uint64_t step_cost; /* See context_step_cost. */
    uint64_t work;      /* Basic blocks, of all threads. */
    uint32_t thread_count;
    char warning[MAX_WARNING_LENGTH]; /* With marks. The first stays for all later schedules. */
    struct showcase showcase;         /* Of all schedules so far, if a picture is wanted. */

    uint64_t event_count;
    uint64_t first_relevant;   /* No event before this one bears on those after it. */
    uint64_t earlier_position; /* Of a race's earlier access: it came before this event. */
    struct event earlier;
    char trying[MAX_TRYING_LENGTH];
    bool irrelevant[MAX_THREADS]; /* Joined before the test began what it is trying. */
    char names[MAX_THREADS][THREAD_NAME_SIZE];

    struct event events[MAX_EVENTS]; /* A ring of the latest. */
    struct choices choices;          /* What was chosen. */
    struct fault fault;
};

static inline bool record_ran_out(const struct record *record)
{
    return record->fault.kind == FINDING_LIMIT && record->fault.signature <= NEVER_ENDS;
}

#endif
