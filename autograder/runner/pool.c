/* Runs tests side by side. Each has a watcher process, which leaves the outcome in a file in
 * memory. A test that is not run the first time is tried once more. */
#include "pool.h"

#include "builds.h"
#include "lib/snapshot.h"
#include "stretch.h"
#include "timing.h"
#include "verdict.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct job {
    pid_t watcher;
    int file;
    double start;
    bool is_repeat;
    bool finished;
    struct outcome outcome;
};

struct pool {
    const struct options *options;
    const struct catalog *catalog;
    size_t started;
    long running;
    struct job jobs[];
};

/* The file holds the status, the seed, whether it timed out, hung and was seeded, then two
 * texts, each ended by a NUL, then the cause. */
static _Noreturn void be_watcher(const struct options *options, const struct test *test,
                                 const struct job *job)
{
    static struct observation seen;
    watch_test(options, test, &seen);
    const struct outcome outcome = verdict_reach(options, test, &seen, job->is_repeat);
    struct text packed = {0};
    text_printf(&packed, "%d %ld %d %d %d ", outcome.status, outcome.seed, outcome.timed_out,
                outcome.hung, outcome.seeded);
    text_add_bytes(&packed, text_string(&outcome.trying), outcome.trying.length + 1);
    text_add_bytes(&packed, text_string(&outcome.output), outcome.output.length + 1);
    finding_pack(&packed, &outcome.cause);
    _exit(pwrite(job->file, packed.bytes, packed.length, 0) == (ssize_t)packed.length ? 0 : 1);
}

static void collect(struct job *job, int wait_status)
{
    struct outcome *outcome = &job->outcome;
    struct text packed = {0};
    if (wait_status == 0 && text_add_stream(&packed, job->file) && packed.length > 0) {
        char *at;
        outcome->status = (enum status)strtol(packed.bytes, &at, 10);
        outcome->seed = strtol(at, &at, 10);
        outcome->timed_out = strtol(at, &at, 10) != 0;
        outcome->hung = strtol(at, &at, 10) != 0;
        outcome->seeded = strtol(at, &at, 10) != 0;
        outcome->seconds = timing_now() - job->start;
        text_add(&outcome->trying, ++at);
        at += strlen(at) + 1;
        text_add(&outcome->output, at);
        outcome->cause = finding_unpack(at + strlen(at) + 1);
    } else {
        text_add(
            &outcome->cause.text,
            "Something on this machine ended the process that watched this test. Try again.\n");
    }
    text_free(&packed);
    close(job->file);
}

static void start(struct pool *pool, size_t index)
{
    struct job *job = &pool->jobs[index];
    struct outcome *outcome = &job->outcome;
    text_free(&outcome->trying);
    finding_free(&outcome->cause);
    text_free(&outcome->output);
    *outcome = OUTCOME_NOT_RUN;

    const pid_t runner = getpid();
    fflush(NULL);
    job->start = timing_now();
    job->file = memfd_create("outcome", MFD_CLOEXEC);
    job->watcher = job->file < 0 ? -1 : fork();
    if (job->watcher == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != runner)
            _exit(1);
        be_watcher(pool->options, &pool->catalog->tests[index], job);
    }
    job->finished = job->watcher < 0;
    pool->running += !job->finished;
    if (job->finished) {
        text_printf(&outcome->cause.text,
                    "This machine would not start the test: %s.\n`ulimit -a` shows its limits.\n",
                    strerror(errno));
        close(job->file);
    }
}

static void start_next(struct pool *pool)
{
    const size_t index = pool->started++;
    struct job *job = &pool->jobs[index];
    *job = (struct job){.finished = true};
    if (builds_check(pool->options, &pool->catalog->tests[index], &job->outcome))
        start(pool, index);
}

static void wait_for_any(struct pool *pool)
{
    int wait_status;
    const pid_t ended = waitpid(-1, &wait_status, WUNTRACED);
    if (ended < 0 && errno != EINTR)
        err(2, "cannot wait for a test");
    if (ended > 0 && WIFSTOPPED(wait_status)) {
        kill(ended, SIGCONT); /* A stopped watcher would enforce no limit. */
        return;
    }
    for (size_t i = 0; i < pool->started; i++) {
        struct job *job = &pool->jobs[i];
        if (job->finished || job->watcher != ended)
            continue;
        collect(job, wait_status);
        pool->running--;
        job->finished = job->outcome.status != STATUS_NOT_RUN || job->is_repeat;
        job->is_repeat = true;
        if (!job->finished)
            start(pool, i);
    }
}

struct pool *pool_start(const struct options *options, const struct catalog *catalog)
{
    /* The orphans of a watcher that dies come here. Being undumpable closes this process's memory
     * and descriptors to the tests, which run as the same user. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_DUMPABLE, 0);
    signal(SIGCHLD, SIG_DFL);
    struct pool *pool = resize_array(NULL, 1, sizeof *pool + catalog->count * sizeof(struct job));
    *pool = (struct pool){.options = options, .catalog = catalog};
    return pool;
}

const struct outcome *pool_outcome(struct pool *pool, size_t index)
{
    while (index >= pool->started || !pool->jobs[index].finished) {
        if (pool->started < pool->catalog->count && pool->running < pool->options->jobs)
            start_next(pool);
        else
            wait_for_any(pool);
    }
    struct outcome *outcome = &pool->jobs[index].outcome;
    outcome->not_started =
        stretch_is_untouched(pool->options, pool->catalog, pool->catalog->tests[index].task);
    return outcome;
}

void pool_stop(struct pool *pool)
{
    snapshot_kill_descendants();
    pool->running = 0;
}
