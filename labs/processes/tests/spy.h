/* Watches one call of a student's function. The Makefile has the linker send each call of fork, for
 * instance, to __wrap_fork below, which can pass it on to __real_fork. So a wait that could never
 * end is reported before it begins, and what is usually left to luck always goes the awkward way:
 * workers start late, and reads come short. */
#ifndef SPY_H
#define SPY_H

#include "children.h"
#include "kernel.h"

#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/wait.h>

enum {
    MAX_EMPTY_READS = 1000,
    MAX_POLLS = 3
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
    bool must_meet;  /* Each worker will call meet. */
    bool must_sleep; /* WNOHANG never finds a child ready. */
    bool fork_fails;
    size_t longest_read; /* If not 0, no read gives more than this, and every other one is EINTR. */
};

struct worker {
    pid_t process;
    atomic_int thread; /* 0 until the worker is let go. */
    void *(*routine)(void *);
    void *argument;
};

/* This lives in shared memory, so that the caller and its children see the same. */
struct spy {
    struct rules rules;
    pid_t caller;
    int descriptors_before;
    int mappings_before;
    struct worker workers[MOST_WORKERS];
    atomic_int started;
    int joined;
    int reads;
    int empty_reads;
    int polls;
    atomic_bool caller_waits;
    atomic_int arrived;
    sem_t meeting;
};

static struct spy *spy; /* NULL while no call is watched. */

#define WATCHED(result, name, ...)                                                                 \
    result __real_##name(__VA_ARGS__);                                                             \
    result __wrap_##name(__VA_ARGS__)
WATCHED(pid_t, fork, void);
WATCHED(pid_t, wait, int *status);
WATCHED(pid_t, waitpid, pid_t child, int *status, int options);
WATCHED(int, waitid, idtype_t kind, id_t child, siginfo_t *ending, int options);
WATCHED(ssize_t, read, int descriptor, void *buffer, size_t size);
WATCHED(int, sem_init, sem_t *semaphore, int between_processes, unsigned tokens);
WATCHED(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
        void *(*routine)(void *), void *argument);
WATCHED(int, pthread_join, pthread_t thread, void **result);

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

static inline bool caller_has_stopped(void)
{
    return spy->caller_waits || is_still(spy->caller, spy->caller);
}

/* Holds a new worker back until the caller has done all that it can without it. */
static inline void start_late(struct worker *worker)
{
    for (int looks = 0; !caller_has_stopped(); looks++)
        give_way(looks);
    worker->process = getpid();
    worker->thread = gettid();
}

static inline struct worker *next_worker(const char *call, bool is_thread)
{
    expect_caller();
    CHECK(is_thread == (spy->rules.method == BY_THREADS),
          "%s called %s, but its workers must be %s", spy->rules.function, call,
          is_thread ? "processes" : "threads");
    CHECK(spy->started < spy->rules.workers, "expected %s to call %s %d time(s), but it went on",
          spy->rules.function, call, spy->rules.workers);
    return &spy->workers[spy->started++];
}

static inline void note_wait(const char *call)
{
    if (!spy)
        return;
    expect_caller();
    CHECK(!spy->rules.must_meet || spy->started == spy->rules.workers,
          "%s called %s with only %d of %d workers started, so they would run one after\n"
          "another. Start them all in one loop, and wait for them in a second.",
          spy->rules.function, call, spy->started, spy->rules.workers);
    spy->caller_waits = true;
}

/* WNOHANG may always find that the child is not ready. Here, the first time, it does. */
static inline bool polls_too_soon(int options)
{
    if (!spy || !(options & WNOHANG))
        return false;
    if (!spy->rules.must_sleep)
        return spy->polls++ == 0;
    CHECK(++spy->polls < MAX_POLLS,
          "%s asks again and again whether the child has ended, which wastes a core or\n"
          "answers late. Without WNOHANG, one call sleeps for just as long as it must.",
          spy->rules.function);
    return true;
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

/* Returns when a read would. The children are counted before the pipe is looked at, since one may
 * write and end between the two. */
static inline void expect_read_to_end(int descriptor)
{
    if (!holds_write_end(descriptor) || (fcntl(descriptor, F_GETFL) & O_NONBLOCK))
        return;
    for (int looks = 0;; looks++) {
        const int alive = count_children(ALIVE);
        if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, 0) != 0)
            return;
        CHECK(alive > 0,
              "this read would sleep forever. The pipe is empty and no child is left to write,\n"
              "but the parent still holds the write end. read reports the end of the file only\n"
              "when every copy of that end is closed.");
        give_way(looks);
    }
}

pid_t __wrap_fork(void)
{
    if (!spy)
        return __real_fork();
    struct worker *worker = next_worker("fork", false);
    CHECK(spy->rules.method != BY_PIPES || count_descriptors() > spy->descriptors_before,
          "no pipe was open at the fork. A child can use only a pipe that was made before it.");
    if (spy->rules.fork_fails) {
        errno = EAGAIN;
        return -1;
    }
    const pid_t child = __real_fork();
    if (child == 0)
        start_late(worker);
    else
        worker->process = child;
    return child;
}

pid_t __wrap_wait(int *status)
{
    note_wait("wait");
    return __real_wait(status);
}

pid_t __wrap_waitpid(pid_t child, int *status, int options)
{
    note_wait("waitpid");
    return polls_too_soon(options) ? 0 : __real_waitpid(child, status, options);
}

int __wrap_waitid(idtype_t kind, id_t child, siginfo_t *ending, int options)
{
    note_wait("waitid");
    if (!polls_too_soon(options))
        return __real_waitid(kind, child, ending, options);
    if (ending)
        *ending = (siginfo_t){0};
    return 0;
}

ssize_t __wrap_read(int descriptor, void *buffer, size_t size)
{
    if (!spy || !is_caller() || size == 0)
        return __real_read(descriptor, buffer, size);
    note_wait("read");
    const size_t longest = spy->rules.longest_read;
    if (longest > 0 && spy->reads++ % 2 == 1) {
        errno = EINTR;
        return -1;
    }
    expect_read_to_end(descriptor);
    const ssize_t length =
        __real_read(descriptor, buffer, longest > 0 && longest < size ? longest : size);
    CHECK(length > 0 || (length < 0 && errno == EAGAIN) || ++spy->empty_reads < MAX_EMPTY_READS,
          "read %s %d times, and was called yet again. It will never give more.",
          length == 0 ? "returned 0, for the end of the file," : "failed", MAX_EMPTY_READS);
    return length;
}

int __wrap_sem_init(sem_t *semaphore, int between_processes, unsigned tokens)
{
    if (spy && spy->rules.method == BY_SHARING) {
        CHECK(count_shared_mappings(semaphore) > 0,
              "the semaphore is not in shared memory, so each child would get a copy of its own\n"
              "and keep nobody out. Put it in memory from mmap with MAP_SHARED.");
        CHECK(between_processes,
              "the second argument of sem_init is 0, which means \"for the threads of one\n"
              "process\". A post in one child would not wake a sleeper in another.");
    }
    return __real_sem_init(semaphore, between_processes, tokens);
}

static inline void *run_late(void *argument)
{
    struct worker *worker = argument;
    if (spy)
        start_late(worker);
    return worker->routine(worker->argument);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*routine)(void *), void *argument)
{
    if (!spy)
        return __real_pthread_create(thread, attributes, routine, argument);
    struct worker *worker = next_worker("pthread_create", true);
    worker->routine = routine;
    worker->argument = argument;
    return __real_pthread_create(thread, attributes, run_late, worker);
}

int __wrap_pthread_join(pthread_t thread, void **result)
{
    note_wait("pthread_join");
    const int error = __real_pthread_join(thread, result);
    if (spy && error == 0)
        spy->joined++;
    return error;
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
    CHECK(left == 0, "%s returned with %d of its %d %s", rules.function, left, rules.workers,
          threads ? "threads not joined. They may still be at work."
                  : "children not reaped. A child that has ended\n"
                    "stays a zombie until waitpid collects it, and with WNOHANG it may not.");
    const int descriptors = count_descriptors() - spy->descriptors_before;
    CHECK(descriptors <= 0, "%s left %d descriptor(s) open. Each pipe has two ends to close.",
          rules.function, descriptors);
    const int mappings = count_shared_mappings(NULL) - spy->mappings_before;
    CHECK(mappings <= 0, "%s left %d shared mapping(s) behind. Each mmap needs its munmap.",
          rules.function, mappings);
    munmap(spy, sizeof *spy);
    spy = NULL;
}

/* Whether call ends the program. It is made in a process of its own, so that the test lives on. */
static inline bool ends_program(struct rules rules, void (*call)(void))
{
    bool *returned = map_shared(sizeof *returned);
    const pid_t program = __real_fork();
    CHECK(program >= 0, "the test could not fork: %s", strerror(errno));
    if (program == 0) {
        /* A correct answer complains here, and that would look like a fault. */
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        spy_begin(rules);
        call();
        *returned = true;
        _exit(0);
    }
    __real_waitpid(program, NULL, 0);
    const bool ended = !*returned;
    munmap(returned, sizeof *returned);
    return ended;
}

#endif
