/* Throughput of the queue against its capacity, and how often its threads fall asleep. */
#include "queue.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <pthread.h>
#include <string.h>
#include <sys/resource.h>

enum {
    ITEMS = 40000,
    RUNS = 5,
    MAX_PAIRS = 4,
    LARGEST_CAPACITY = 4096
};

struct trial {
    int pairs; /* Of a producer and a consumer. With none, one thread plays both. */
    struct queue *queue;
};

struct figures {
    double millions_a_second;
    double sleeps_an_item;
};

static void put(const struct trial *trial, long item)
{
    if (!queue_put(trial->queue, item))
        errx(1, "queue_put failed. Get `make test` to pass first.");
}

static void get(const struct trial *trial)
{
    long item;
    if (!queue_get(trial->queue, &item))
        errx(1, "queue_get failed. Get `make test` to pass first.");
}

static void *produce(void *argument)
{
    const struct trial *trial = argument;
    for (long item = 0; item < ITEMS / trial->pairs; item++)
        put(trial, item);
    return NULL;
}

static void *consume(void *argument)
{
    const struct trial *trial = argument;
    for (long item = 0; item < ITEMS / trial->pairs; item++)
        get(trial);
    return NULL;
}

static void pass_items(void *argument)
{
    struct trial *trial = argument;
    const int count = 2 * trial->pairs;
    for (long item = 0; count == 0 && item < ITEMS; item++) {
        put(trial, item);
        get(trial);
    }

    pthread_t threads[2 * MAX_PAIRS];
    for (int i = 0; i < count; i++) {
        const int error = pthread_create(&threads[i], NULL, i % 2 ? consume : produce, trial);
        if (error != 0)
            errx(1, "cannot start a thread: %s", strerror(error));
    }
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static long sleeps_so_far(void)
{
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) != 0)
        err(1, "getrusage");
    return usage.ru_nvcsw;
}

static struct figures measure(size_t capacity, int pairs)
{
    struct trial trial = {pairs, queue_create(capacity)};
    if (!trial.queue)
        errx(1, "queue_create returned NULL. The benchmark needs task 2.");
    const long sleeps_before = sleeps_so_far();
    const struct timing timing = timing_measure(pass_items, &trial, RUNS);
    const double sleeps_a_run = (double)(sleeps_so_far() - sleeps_before) / (RUNS + 1);
    queue_destroy(trial.queue);
    return (struct figures){ITEMS / timing.median / 1e6, sleeps_a_run / ITEMS};
}

int main(void)
{
    printf(
        "Millions of items per second (median of %d runs of %d items) and sleeps per item, on %d\n"
        "cores. 1+1 is one producer and one consumer. The ceiling is one thread that puts and\n"
        "gets in turn, so that it never sleeps and shares nothing.\n\n",
        RUNS, ITEMS, timing_cores());
    static const char *const headings[] = {"capacity",   "1+1",        "4+4", "ceiling",
                                           "sleeps 1+1", "sleeps 4+4", NULL};
    struct table table = table_open("throughput", headings);
    for (size_t capacity = 1; capacity <= LARGEST_CAPACITY; capacity *= 4) {
        const struct figures one = measure(capacity, 1);
        const struct figures four = measure(capacity, MAX_PAIRS);
        const struct figures alone = measure(capacity, 0);
        table_row(&table, (const double[]){(double)capacity, one.millions_a_second,
                                           four.millions_a_second, alone.millions_a_second,
                                           one.sleeps_an_item, four.sleeps_an_item});
    }
    table_close(&table);
    return 0;
}
