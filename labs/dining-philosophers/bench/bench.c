/* Meals per second against the number of philosophers, for each way to avoid deadlock. Eating and
 * thinking are naps, so the forks set the limit, and not the number of cores. */
#include "generator.h"
#include "ordered.h"
#include "polite.h"
#include "room.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_SEATS = 32,
    RUNS = 3,
    RUN_MICROSECONDS = 120000,
    MEAL_MICROSECONDS = 1000,
    LONGEST_THOUGHT_MICROSECONDS = 200,
    PATIENCE_SECONDS = 5
};

struct philosopher {
    pthread_t thread;
    int seat;
    void (*dine)(int seat);
};

static pthread_mutex_t forks[MAX_SEATS];
static struct dinner dinner;
static struct room *room;
static atomic_long meals;
static atomic_bool over;

static void eat(int seat)
{
    (void)seat;
    usleep(MEAL_MICROSECONDS);
    meals++;
}

static void dine_in_order(int seat)
{
    ordered_dine(&dinner, seat);
}

static void dine_in_room(int seat)
{
    room_dine(room, seat);
}

static void dine_politely(int seat)
{
    polite_dine(&dinner, seat);
}

static void dine_under_one_lock(int seat)
{
    static pthread_mutex_t everything = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&everything);
    eat(seat);
    pthread_mutex_unlock(&everything);
}

static void *live(void *argument)
{
    const struct philosopher *self = argument;
    struct generator numbers = {(uint64_t)self->seat};
    while (!over) {
        usleep(generator_below(&numbers, LONGEST_THOUGHT_MICROSECONDS));
        self->dine(self->seat);
    }
    return NULL;
}

static double run_dinner(void (*dine)(int seat))
{
    struct philosopher philosophers[MAX_SEATS];
    const int count = dinner.count;
    over = false;
    for (int seat = 0; seat < count; seat++) {
        struct philosopher *next = &philosophers[seat];
        *next = (struct philosopher){.seat = seat, .dine = dine};
        const int error = pthread_create(&next->thread, NULL, live, next);
        if (error != 0)
            errx(1, "cannot start a thread: %s", strerror(error));
    }

    /* The first meals are left out: everybody starts with all forks free. */
    usleep(RUN_MICROSECONDS / 8);
    const double start = timing_now();
    meals = 0;
    usleep(RUN_MICROSECONDS);
    const double rate = (double)meals / (timing_now() - start);
    over = true;

    const struct timespec deadline = {.tv_sec = time(NULL) + PATIENCE_SECONDS};
    for (int seat = 0; seat < count; seat++)
        if (pthread_timedjoin_np(philosophers[seat].thread, NULL, &deadline) != 0)
            errx(1, "philosopher %d of %d is stuck. Get `make test` to pass first.", seat, count);
    return rate;
}

static double measure(void (*dine)(int seat))
{
    double rates[RUNS];
    for (int run = 0; run < RUNS; run++)
        rates[run] = run_dinner(dine);
    return timing_median(rates, RUNS);
}

static void eat_alone(void *unused)
{
    (void)unused;
    eat(0);
}

int main(void)
{
    const double meal_seconds = timing_measure(eat_alone, NULL, 99).median;
    printf(
        "Meals per second (median of %d runs), on %d cores. A meal takes %.2f ms, and a thought\n"
        "between meals is much shorter. At the ceiling, every pair of forks is always in use.\n\n",
        RUNS, timing_cores(), meal_seconds * 1e3);
    for (int i = 0; i < MAX_SEATS; i++)
        pthread_mutex_init(&forks[i], NULL);

    static const int counts[] = {2, 5, 8, 16, 24, MAX_SEATS};
    static const char *const headings[] = {"philosophers", "ordered", "room", "polite",
                                           "one lock",     "ceiling", NULL};
    struct table table = table_open("meals", headings);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        dinner = (struct dinner){counts[i], forks, eat};
        room = room_create(&dinner);
        if (!room)
            errx(1, "room_create returned NULL. The benchmark needs tasks 1, 2 and 4.");
        const int pairs_of_forks = dinner.count / 2;
        table_row(&table,
                  (const double[]){dinner.count, measure(dine_in_order), measure(dine_in_room),
                                   measure(dine_politely), measure(dine_under_one_lock),
                                   pairs_of_forks / meal_seconds});
        room_destroy(room);
    }
    table_close(&table);
    return 0;
}
