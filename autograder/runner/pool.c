/* Runs tests side by side. Each has a watcher process, which leaves the outcome in a file in
 * memory. */
#include "pool.h"

#include "builds.h"
#include "support/census.h"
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
    bool finished;
    struct outcome outcome;
};

struct pool {
    const struct setup *setup;
    const struct catalog *catalog;
    size_t started;
    long running;
    struct job jobs[];
};

/* The file holds the status, the seed and whether it timed out, then three texts, each ended by a
 * NUL. */
static _Noreturn void be_watcher(const struct setup *setup, const struct test *test, int file)
{
    static struct observation seen;
    watch_test(setup, test, &seen);
    const struct outcome outcome = verdict_reach(setup, test, &seen);
    struct text packed = {0};
    text_printf(&packed, "%d %ld %d ", outcome.status, outcome.seed, outcome.timed_out);
    const struct text *const texts[] = {&outcome.trying, &outcome.cause, &outcome.output};
    for (size_t i = 0; i < 3; i++)
        text_add_bytes(&packed, text_string(texts[i]), texts[i]->length + 1);
    _exit(pwrite(file, packed.bytes, packed.length, 0) == (ssize_t)packed.length ? 0 : 1);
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
        struct text *const texts[] = {&outcome->trying, &outcome->cause, &outcome->output};
        for (size_t i = 0; i < 3; i++, at += strlen(at))
            text_add(texts[i], ++at);
    } else {
        *outcome = (struct outcome){.status = STATUS_FAILED, .seed = NO_SEED};
        text_add(&outcome->cause, "The process that watched this test was killed.\n");
    }
    text_free(&packed);
    close(job->file);
    job->finished = true;
}

static void start_next(struct pool *pool)
{
    const struct test *test = &pool->catalog->tests[pool->started];
    struct job *job = &pool->jobs[pool->started++];
    *job = (struct job){0};
    job->finished = !builds_check(pool->setup, test, &job->outcome);
    if (job->finished)
        return;

    const pid_t runner = getpid();
    fflush(NULL);
    job->file = memfd_create("outcome", MFD_CLOEXEC);
    if (job->file < 0 || (job->watcher = fork()) < 0)
        err(2, "cannot start the test %s", test->name);
    if (job->watcher == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != runner)
            _exit(1);
        be_watcher(pool->setup, test, job->file);
    }
    pool->running++;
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
        if (!pool->jobs[i].finished && pool->jobs[i].watcher == ended) {
            collect(&pool->jobs[i], wait_status);
            pool->running--;
        }
    }
}

struct pool *pool_start(const struct setup *setup, const struct catalog *catalog)
{
    /* The orphans of a watcher that dies come here. Being undumpable closes this process's memory
     * and descriptors to the tests, which run as the same user. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_DUMPABLE, 0);
    signal(SIGCHLD, SIG_DFL);
    struct pool *pool = resize_array(NULL, 1, sizeof *pool + catalog->count * sizeof(struct job));
    *pool = (struct pool){.setup = setup, .catalog = catalog};
    return pool;
}

const struct outcome *pool_outcome(struct pool *pool, size_t index)
{
    while (index >= pool->started || !pool->jobs[index].finished) {
        if (pool->started < pool->catalog->count && pool->running < pool->setup->jobs)
            start_next(pool);
        else
            wait_for_any(pool);
    }
    return &pool->jobs[index].outcome;
}

void pool_stop(struct pool *pool)
{
    census_kill_descendants();
    pool->running = 0;
}
