/* How long a writer waits under each lock, against the number of readers. */
#include "fair_lock.h"
#include "generator.h"
#include "lock_kind.h"
#include "priority_lock.h"
#include "simple_lock.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

LOCK_KIND(simple);
LOCK_KIND(fair);
LOCK_KIND(priority);

enum {
    MAX_READERS = 16,
    NAP_MICROSECONDS = 1000,
    TRIAL_MILLISECONDS = 400,
    PATIENCE_SECONDS = 5
};

struct trial {
    const struct lock_kind *kind;
    void *lock;
    double end; /* The readers stop then, or a starving writer would wait forever. */
    atomic_uint readers_started;
};

/* From half to one and a half times the mean, so that threads do not fall into step. */
static void nap(struct generator *numbers)
{
    usleep(NAP_MICROSECONDS / 2 + generator_below(numbers, NAP_MICROSECONDS));
}

/* A reader sleeps inside the lock, as if on a disk, so readers overlap on any number of cores. */
static void *keep_reading(void *argument)
{
    struct trial *trial = argument;
    struct generator numbers = {++trial->readers_started};
    while (timing_now() < trial->end) {
        trial->kind->enter(trial->lock, READER);
        nap(&numbers);
        trial->kind->leave(trial->lock, READER);
        nap(&numbers);
    }
    return NULL;
}

/* Returns the mean wait in milliseconds. The pause lets the readers spread out after a write. */
static double keep_writing(const struct trial *trial)
{
    double waited = 0;
    int writes = 0;
    do {
        usleep(4 * NAP_MICROSECONDS);
        const double asked = timing_now();
        trial->kind->enter(trial->lock, WRITER);
        waited += timing_now() - asked;
        trial->kind->leave(trial->lock, WRITER);
        writes++;
    } while (timing_now() < trial->end);
    return 1e3 * waited / writes;
}

static double measure(const struct lock_kind *kind, int readers)
{
    struct trial trial = {kind, kind->create(), timing_now() + TRIAL_MILLISECONDS / 1e3, 0};
    if (!trial.lock)
        errx(1, "%s_create returned NULL. The benchmark needs all three locks.", kind->name);
    alarm(PATIENCE_SECONDS);
    pthread_t threads[MAX_READERS];
    for (int i = 0; i < readers; i++) {
        const int error = pthread_create(&threads[i], NULL, keep_reading, &trial);
        if (error != 0)
            errx(1, "cannot start a thread: %s", strerror(error));
    }
    const double wait = keep_writing(&trial);
    for (int i = 0; i < readers; i++)
        pthread_join(threads[i], NULL);
    alarm(0);
    kind->destroy(trial.lock);
    return wait;
}

static void give_up(int signal_number)
{
    static const char message[] = "\nThe threads seem to be stuck. Does `make test` pass?\n";
    (void)signal_number;
    _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
}

int main(void)
{
    static const int counts[] = {1, 2, 3, 4, 6, 8, 12, MAX_READERS};
    const double longest_read = 1.5 * NAP_MICROSECONDS / 1e3;
    signal(SIGALRM, give_up);
    printf(
        "A writer's mean wait in milliseconds, on %d cores. Each reader is inside half the time,\n"
        "for up to %.1f ms at once. The readers stop after %d ms: a wait near that ceiling means\n"
        "that the writer starved.\n\n",
        timing_cores(), longest_read, TRIAL_MILLISECONDS);
    static const char *const headings[] = {"readers",      "simple",  "fair", "priority",
                                           "longest read", "ceiling", NULL};
    struct table table = table_open("wait", headings);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const double simple_wait = measure(&simple, counts[i]);
        const double fair_wait = measure(&fair, counts[i]);
        const double priority_wait = measure(&priority, counts[i]);
        table_row(&table, (const double[]){counts[i], simple_wait, fair_wait, priority_wait,
                                           longest_read, TRIAL_MILLISECONDS});
    }
    table_close(&table);
    return 0;
}
