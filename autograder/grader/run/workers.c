/* Worker processes. */
#include "workers.h"

#include "lib/interrupts.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PROGRESS_STEPS = 10
};

/* On a terminal the line is rewritten; in a log it appears about ten times. */
static void show_progress(const char *label, size_t done, size_t total, time_t start)
{
    const bool terminal = isatty(STDERR_FILENO);
    if (!terminal && done > 0 &&
        done * PROGRESS_STEPS / total == (done - 1) * PROGRESS_STEPS / total)
        return;
    const long seconds = (long)(time(NULL) - start);
    fprintf(stderr, "%s%s: %zu of %zu done", terminal ? "\r\033[K" : "", label, done, total);
    if (done == total)
        fprintf(stderr, " in %ld s", seconds);
    else if (done > 0)
        fprintf(stderr, ", about %ld s left", seconds * (long)(total - done) / (long)done);
    fputs(terminal && done < total ? "" : "\n", stderr);
}

/* A worker takes SIGTERM as an interrupt: it kills what it runs, and saves nothing. */
static pid_t start_worker(const struct batch *batch, const char *student,
                          void (*work)(const struct batch *, const char *))
{
    fflush(NULL);
    const pid_t parent = getpid();
    const pid_t worker = fork();
    if (worker < 0)
        warn("cannot start a worker");
    if (worker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() == parent)
            work(batch, student);
        _exit(interrupted() ? 1 : 0);
    }
    return worker;
}

bool workers_run(const struct batch *batch, const struct names *students, long at_once,
                 const char *label, void (*work)(const struct batch *, const char *student))
{
    const size_t total = students->count;
    const time_t start = time(NULL);
    AUTO_FREE pid_t *workers = resize_array(NULL, total, sizeof *workers);
    size_t started = 0;
    size_t done = 0;
    bool ok = true;
    if (total > 0)
        show_progress(label, 0, total, start);
    while (ok && !interrupted() && done < total) {
        if (started < total && started - done < (size_t)at_once) {
            workers[started] = start_worker(batch, students->items[started], work);
            ok = workers[started++] > 0;
            continue;
        }
        int status;
        const pid_t ended = wait(&status);
        for (size_t i = 0; i < started && ended > 0; i++) {
            if (workers[i] == ended) {
                workers[i] = 0;
                ok = status == 0;
                if (WIFSIGNALED(status))
                    warnx("the worker for %s ended: %s", students->items[i],
                          strsignal(WTERMSIG(status)));
                if (ok)
                    show_progress(label, ++done, total, start);
            }
        }
    }

    for (size_t i = 0; i < started; i++)
        if (workers[i] > 0)
            kill(workers[i], SIGTERM);
    for (size_t i = 0; i < started; i++)
        while (workers[i] > 0 && waitpid(workers[i], NULL, 0) < 0 && errno == EINTR)
            continue;
    if (done < total)
        warnx("%s: stopped after %zu of %zu; those are kept, and the same command does the rest",
              label, done, total);
    return done == total;
}
