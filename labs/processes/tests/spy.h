/* Watches one call of a student's function: whom it starts, and what it leaves behind. wrappers.h
 * keeps this record up to date. */
#ifndef SPY_H
#define SPY_H

#include "checkers/core/failures.h"
#include "checkers/core/leaks.h"
#include "children.h"
#include "kernel.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <sys/wait.h>

enum {
    MAX_STARTED = 129
};

enum method {
    BY_CHILDREN,
    BY_PIPES,
    BY_SHARING,
    BY_THREADS
};

struct rules {
    const char *function;
    enum method method;
    int workers;
    bool must_meet;      /* Each worker will call meet. */
    bool must_sleep;     /* WNOHANG never finds a child ready, and a nap takes no time. */
    bool dumps_core;     /* A killed child is said to have left a core file. */
    size_t longest_read; /* If not 0, no read gives more than this. */
    int interruptions;   /* So many reads fail with EINTR before each one that works. */
};

struct worker {
    pid_t process;
    atomic_int thread; /* 0 until the worker is let go. */
    void *(*routine)(void *);
    void *argument;
    sem_t has_started; /* For a thread. The next one waits for this. */
    clockid_t clock;   /* Of its processor time. */
};

/* This lives in shared memory, so that the caller and its children see the same. */
struct spy {
    struct rules rules;
    pid_t caller;
    int descriptors_before;
    int mappings_before;
    struct worker workers[MAX_STARTED];
    atomic_int started;
    int joined;
    int reads;
    int empty_reads;
    int polls;
    int stops;
    atomic_int retries;
    atomic_bool caller_waits;
    atomic_int arrived;
    sem_t meeting;
};

static struct spy *spy; /* NULL while no call is watched. */

int __real_waitid(idtype_t kind, id_t child, siginfo_t *ending, int options);
int __real_sem_init(sem_t *semaphore, int between_processes, unsigned tokens);

static inline bool is_caller(void)
{
    return gettid() == spy->caller;
}

/* This also keeps a stray child from forking children of its own, and they theirs. */
static inline void expect_caller(void)
{
    CHECK(is_caller(), "a worker went on into code that is meant for the one that started it.\n%s",
          spy->rules.method == BY_THREADS
              ? "Only the caller starts and joins threads."
              : "fork returns in both processes. The child must end, with _exit, after its job.");
}

enum child_state {
    ALIVE,
    ZOMBIE,
    REAPED
};

static inline enum child_state state_of(pid_t child)
{
    siginfo_t ending = {0};
    if (__real_waitid(P_PID, (id_t)child, &ending, WEXITED | WNOHANG | WNOWAIT) != 0)
        return REAPED;
    return ending.si_pid == 0 ? ALIVE : ZOMBIE;
}

static inline int count_children(enum child_state state)
{
    int count = 0;
    for (int i = 0; i < spy->started; i++)
        count += state_of(spy->workers[i].process) == state;
    return count;
}

/* Returns in no worker until all are here. Only workers that run at the same time can pass. */
static inline void meet(void)
{
    if (++spy->arrived < spy->rules.workers)
        sem_wait(&spy->meeting);
    sem_post(&spy->meeting);
}

static inline void spy_begin(struct rules rules)
{
    spy = map_shared(sizeof *spy);
    spy->rules = rules;
    spy->caller = getpid();
    spy->descriptors_before = count_descriptors();
    spy->mappings_before = count_shared_mappings(NULL);
    __real_sem_init(&spy->meeting, 1, 0);
}

/* Checks that the call started its workers, and left nothing behind. */
static inline void spy_end(void)
{
    expect_caller();
    const struct rules rules = spy->rules;
    const bool threads = rules.method == BY_THREADS;
    CHECK(spy->started == rules.workers, "expected %s to call %s %d time(s), found %d",
          rules.function, threads ? "pthread_create" : "fork", rules.workers, spy->started);

    const int left = rules.workers - (threads ? spy->joined : count_children(REAPED));
    CHECK(left == 0 || spy->stops == 0,
          "%s returned when the child had only been stopped, as by Ctrl-Z, and had not ended.\n"
          "WUNTRACED and WSTOPPED ask to hear of that too.",
          rules.function);
    CHECK(left == 0, "%s returned with %d of its %d %s", rules.function, left, rules.workers,
          threads ? "threads not joined. They may still be at work."
                  : "children not reaped. A child that has ended\n"
                    "stays a zombie until waitpid collects it, and with WNOHANG it may not.");

    /* This names the line. The counts then find what came from a call that it does not follow. */
    leaks_check(0);
    const int descriptors = count_descriptors() - spy->descriptors_before;
    CHECK(descriptors <= 0, "%s left %d descriptor(s) open. Each pipe has two ends to close.",
          rules.function, descriptors);
    const int mappings = count_shared_mappings(NULL) - spy->mappings_before;
    CHECK(mappings <= 0, "%s left %d shared mapping(s) behind. Each mmap needs its munmap.",
          rules.function, mappings);
    munmap(spy, sizeof *spy);
    spy = NULL;
}

/* Comes before a loop on failures_next. A right answer complains as it ends the program, which
 * would look like a fault. */
static inline void prepare_failures(const char *function)
{
    check_trying("making each call in %s fail in turn, which must end the program", function);
    CHECK(freopen("/dev/null", "w", stderr), "the test could not open /dev/null");
    failures_allow_exit();
}

#endif
