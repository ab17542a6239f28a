/* The Makefile has the linker send each call of fork, for instance, to __wrap_fork below, which can
 * pass it on to __real_fork. So a wait that could never end is reported before it begins, and what
 * is usually left to luck always goes the awkward way: workers start late, and reads come short. */
#ifndef WRAPPERS_H
#define WRAPPERS_H

#include "spy.h"

#include <execinfo.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>

enum {
    MAX_RETRIES = 1000,
    MAX_POLLS = 3,
    HEAD_START_NANOSECONDS = 2000000
};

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
WATCHED(unsigned, sleep, unsigned seconds);
WATCHED(int, usleep, useconds_t microseconds);
WATCHED(int, nanosleep, const struct timespec *span, struct timespec *left);
WATCHED(int, sched_yield, void);
WATCHED(int, posix_spawnp, pid_t *child, const char *file,
        const posix_spawn_file_actions_t *actions, const posix_spawnattr_t *attributes,
        char *const *arguments, char *const *environment);

/* The checker starts a program to look up the line of a fault, and reads from it and waits for it.
 * Those calls are not the student's. */
static atomic_bool is_reporting;

static inline bool is_watched(void)
{
    return spy && !is_reporting;
}

int __wrap_posix_spawnp(pid_t *child, const char *file, const posix_spawn_file_actions_t *actions,
                        const posix_spawnattr_t *attributes, char *const *arguments,
                        char *const *environment)
{
    is_reporting = true;
    return __real_posix_spawnp(child, file, actions, attributes, arguments, environment);
}

/* In a worker, its thread id; elsewhere 0. */
static _Thread_local pid_t this_worker;

/* Holds a new worker back until the caller has done all that it can without it. */
static inline void start_late(struct worker *worker)
{
    for (int looks = 0; !spy->caller_waits && !is_still(spy->caller, spy->caller); looks++)
        give_way(looks);
    worker->process = getpid();
    worker->thread = this_worker = gettid();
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
    if (!is_watched())
        return;
    expect_caller();
    CHECK(!spy->rules.must_meet || spy->started == spy->rules.workers,
          "%s called %s with only %d of %d workers started, so they would run one after\n"
          "another. Start them all in one loop, and wait for them in a second.",
          spy->rules.function, call, spy->started, spy->rules.workers);
    spy->caller_waits = true;
}

/* Only task 1 has its waits fail. */
static inline bool wait_fails(const char *call, const void *caller)
{
    note_wait(call);
    if (!is_watched() || spy->rules.method != BY_CHILDREN || !failures_inject(call, caller))
        return false;
    errno = ECHILD;
    return true;
}

/* WNOHANG may always find that the child is not ready. Here, the first time, it does. */
static inline bool polls_too_soon(int options)
{
    if (!is_watched() || !(options & WNOHANG))
        return false;
    if (!spy->rules.must_sleep)
        return spy->polls++ == 0;
    CHECK(++spy->polls < MAX_POLLS * spy->rules.workers,
          "%s asks again and again whether the child has ended, which wastes a core or\n"
          "answers late. Without WNOHANG, one call sleeps for just as long as it must.",
          spy->rules.function);
    return true;
}

/* So may WUNTRACED find that the child was stopped for a while, as by Ctrl-Z. */
static inline bool finds_stop(int options)
{
    return is_watched() && (options & WUNTRACED) && spy->stops++ == 0;
}

/* Counts a nap, or a read that found nothing yet. False if this trial does not look for those. */
static inline bool note_retry(void)
{
    if (!is_watched() || !spy->rules.must_sleep)
        return false;
    CHECK(++spy->retries < MAX_RETRIES,
          "%s waits by asking again and again, which wastes a core or answers late.\n"
          "Use a call that sleeps until there is something to do.",
          spy->rules.function);
    return true;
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
    if (!is_watched())
        return __real_fork();
    struct worker *worker = next_worker("fork", false);
    CHECK(spy->rules.method != BY_PIPES || count_descriptors() > spy->descriptors_before,
          "no pipe was open at the fork. A child can use only a pipe that was made before it.");
    const pid_t child = __real_fork();
    if (child != 0) {
        worker->process = child;
        return child;
    }
    /* A caller that ends the program takes its children with it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != spy->caller)
        _exit(0);
    start_late(worker);
    return 0;
}

pid_t __wrap_wait(int *status)
{
    return wait_fails("wait", __builtin_return_address(0)) ? -1 : __real_wait(status);
}

pid_t __wrap_waitpid(pid_t child, int *status, int options)
{
    if (wait_fails("waitpid", __builtin_return_address(0)))
        return -1;
    if (polls_too_soon(options))
        return 0;
    if (child > 0 && status && finds_stop(options)) {
        *status = W_STOPCODE(SIGTSTP);
        return child;
    }
    const pid_t ended = __real_waitpid(child, status, options);
    if (is_watched() && spy->rules.dumps_core && ended > 0 && status && WIFSIGNALED(*status))
        *status |= WCOREFLAG;
    return ended;
}

int __wrap_waitid(idtype_t kind, id_t child, siginfo_t *ending, int options)
{
    if (wait_fails("waitid", __builtin_return_address(0)))
        return -1;
    siginfo_t found = {0};
    if (kind == P_PID && finds_stop(options)) {
        found.si_pid = (pid_t)child;
        found.si_code = CLD_STOPPED;
        found.si_status = SIGTSTP;
    } else if (!polls_too_soon(options) && __real_waitid(kind, child, &found, options) != 0) {
        return -1;
    }
    if (is_watched() && spy->rules.dumps_core && found.si_code == CLD_KILLED)
        found.si_code = CLD_DUMPED;
    if (ending)
        *ending = found;
    return 0;
}

ssize_t __wrap_read(int descriptor, void *buffer, size_t size)
{
    if (!is_watched() || !is_caller() || size == 0)
        return __real_read(descriptor, buffer, size);
    note_wait("read");
    if (spy->reads++ % (spy->rules.interruptions + 1) < spy->rules.interruptions) {
        errno = EINTR;
        return -1;
    }
    /* This function, then the checker's own read, then the student's call. */
    void *frames[3];
    if (backtrace(frames, 3) == 3 && failures_inject("read", frames[2])) {
        errno = EIO;
        return -1;
    }
    expect_read_to_end(descriptor);
    const size_t longest = spy->rules.longest_read;
    const ssize_t length =
        __real_read(descriptor, buffer, longest > 0 && longest < size ? longest : size);
    if (length < 0 && errno == EAGAIN)
        note_retry();
    else
        CHECK(length > 0 || ++spy->empty_reads < MAX_RETRIES,
              "read %s %d times, and was called yet again. It will never give more.",
              length == 0 ? "returned 0, for the end of the file," : "failed", MAX_RETRIES);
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

/* In nanoseconds; or -1 once the thread has ended. */
static inline long processor_time(const struct worker *worker)
{
    struct timespec used;
    return clock_gettime(worker->clock, &used) == 0 ? used.tv_sec * 1000000000 + used.tv_nsec : -1;
}

/* Threads that started together could race, and fail these tests by chance. So each lets the one
 * before it sleep or end first, or run for a while if it does neither. */
static inline void follow(struct worker *earlier)
{
    while (sem_wait(&earlier->has_started) != 0)
        continue;
    const long first = processor_time(earlier);
    for (int looks = 0; !is_still(earlier->process, earlier->thread) &&
                        processor_time(earlier) - first < HEAD_START_NANOSECONDS;
         looks++)
        give_way(looks);
}

static inline void *run_late(void *argument)
{
    struct worker *worker = argument;
    if (spy) {
        if (worker > spy->workers)
            follow(worker - 1);
        pthread_getcpuclockid(pthread_self(), &worker->clock);
        start_late(worker);
        sem_post(&worker->has_started);
    }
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
    __real_sem_init(&worker->has_started, 0, 0);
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

unsigned __wrap_sleep(unsigned seconds)
{
    return note_retry() ? 0 : __real_sleep(seconds);
}

int __wrap_usleep(useconds_t microseconds)
{
    return note_retry() ? 0 : __real_usleep(microseconds);
}

int __wrap_nanosleep(const struct timespec *span, struct timespec *left)
{
    return note_retry() ? 0 : __real_nanosleep(span, left);
}

int __wrap_sched_yield(void)
{
    return note_retry() ? 0 : __real_sched_yield();
}

#endif
