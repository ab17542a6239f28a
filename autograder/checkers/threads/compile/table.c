/* How code is compiled for the threads model, without OpenMP and with it. */
#include "firstprivate.h"

#include "lib/pattern.h"
#include "lib/subprocess.h"

#include <stdlib.h>
#include <string.h>

#define BECAUSE ", which the threads checker does not model."

static const struct refusal threads_refusals[] = {
    {"pthread_*attr_* pthread_equal pthread_sigmask", NULL, NULL},
    {"pthread_*cancel* __pthread_*cancel __pthread_unwind_next",
     "It uses cancellation or pthread_cleanup_push (%s)",
     "Tell a thread to stop with a shared flag."},
    {"sem_open sem_close sem_unlink semget semop semtimedop", "It calls %s",
     "Use an unnamed semaphore, from sem_init."},
    {"thrd_* mtx_* cnd_* tss_* call_once", "It calls %s, from <threads.h>",
     "Use the pthread function that does the same."},
    {"GOMP_* omp_* __kmpc_*", "It uses OpenMP (%s)", "Use pthreads."},
    {"__atomic_* __sync_*", "It calls %s, for an atomic of an unusual size",
     "Use an atomic of 1, 2, 4 or 8 bytes, or a mutex."},
    {"fork vfork clone makecontext swapcontext MPI_*", "It calls %s",
     "Start threads with pthread_create."},
    {"pthread_* sem_* pipe pipe2 socketpair eventfd mq_* msgrcv poll ppoll select pselect epoll_* "
     "accept flockfile ftrylockfile pause sigwait* sigtimedwait sigsuspend alarm ualarm setitimer "
     "timer_create",
     "It calls %s", "Wait with a mutex, a semaphore or a condition variable."},
    {0}};

static const struct refusal openmp_refusals[] = {
    {"__kmpc_*", "It uses OpenMP as clang compiles it (%s)", "Use gcc: CC=gcc."},
    {"GOMP_*reduction*", "It uses a task reduction (%s)",
     "Reduce on a parallel loop, or use atomic."},
    {"GOMP_*cancel* omp_*cancel*", "It uses OpenMP cancellation (%s)",
     "Stop early with a shared atomic flag."},
    {"GOMP_*doacross*", "It uses a doacross loop (%s)", "Use tasks with depend, or barriers."},
    {"omp_fulfill_event", "It uses a detached task (%s)", "Order tasks with depend."},
    {"GOMP_alloc GOMP_free omp_*alloc omp_*allocator omp_*free", "It uses an OpenMP allocator (%s)",
     "Use aligned_alloc."},
    {"GOMP_*target* GOMP_*team* omp_*target* omp_*team*", "It offloads with OpenMP (%s)",
     "Use parallel, without target or teams."},
    {"GOMP_* omp_*", "It calls %s", "The checker's README.md lists the OpenMP that it models."},
    {0}};

/* The compiler has turned every atomic into a call, so any such instruction was written by hand. */
static enum build_status refuse_inline_atomics(const struct compiled *compiled, struct text *said)
{
    struct text code = {0};
    char *const command[] = {"objdump", "-d", "--no-show-raw-insn", (char *)compiled->object, NULL};
    enum build_status status =
        subprocess_run(command, &code, said) == 0 ? BUILD_DONE : BUILD_BROKEN;
    char *instruction = pattern_group(
        ":\t(lock|xchg.*\\(|([ms]fence|lda[rx]|ldxr|stl[rx]|stxr|cas|swp|ldadd|dmb)[a-z]*)",
        text_string(&code), 1);
    if (instruction) {
        text_printf(said,
                    "It synchronises in inline assembly (%.*s)" BECAUSE
                    "\nUse <stdatomic.h>. A pause or yield instruction is fine.\n",
                    (int)strcspn(instruction, " \t"), instruction);
        status = BUILD_REFUSED;
    }
    free(instruction);
    text_free(&code);
    return status;
}

static const struct compile_table threads = {.name = "threads",
                                             .refusals = threads_refusals,
                                             .because = BECAUSE,
                                             .wraps_tests = true,
                                             .inspect = refuse_inline_atomics};
REGISTER_COMPILE_TABLE(threads);

static const struct compile_table openmp = {.name = "openmp",
                                            .base = &threads,
                                            .refusals = openmp_refusals,
                                            .because = BECAUSE,
                                            .wraps_tests = true,
                                            .inspect = firstprivate_warn};
REGISTER_COMPILE_TABLE(openmp);
