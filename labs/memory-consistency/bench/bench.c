/* The real processor beside your machine; what fences and a lock add to your ring; and coherence
 * messages against the number of cores. A part whose task is not done is left out. */
#include "coherence.h"
#include "hardware.h"
#include "notation.h"
#include "pair.h"
#include "ring.h"
#include "search.h"
#include "table.h"
#include "timing.h"

#include <sched.h>
#include <stdio.h>

enum {
    ITEMS = 40000,
    RUNS = 7,
    BACK_OFF = 64,
    TRIES_BEFORE_YIELD = 500,
    SWEEPS = 50
};

static const struct {
    const char *table;
    const char *name;
    const char *program;
    const char *surprise;
    enum model first_allowing;
} SHAPES[] = {
    [BUFFERING] = {"buffering", "Store buffering", "x=1 r0=y | y=1 r1=x", "r0=0 r1=0", TSO},
    [PASSING] = {"passing", "Message passing", "x=1 y=1 | r0=y r1=x", "r0=1 r1=0", PSO}};

static bool machine_is_done(void)
{
    for (enum shape shape = BUFFERING; shape <= PASSING; shape++) {
        const struct program program = read_program(SHAPES[shape].program);
        const struct outcome surprise = read_pattern(SHAPES[shape].surprise);
        for (enum model model = SC; model < MODELS; model++)
            if (can_end_in(&program, model, &surprise) != (model >= SHAPES[shape].first_allowing))
                return false;
    }
    return true;
}

static void compare_with_hardware(enum shape shape)
{
    static const char *const headings[] = {
        "r0", "r1", "SC", "TSO", "PSO", "no fence", "acq_rel fence", "seq_cst fence", NULL};
    long counts[BARRIERS][2][2] = {{{0}}};
    int rounds[BARRIERS];
    for (enum barrier barrier = NO_FENCE; barrier < BARRIERS; barrier++)
        rounds[barrier] = count_outcomes(shape, barrier, counts[barrier]);
    printf("%s: %s\n"
           "Whether machine.c allows each outcome with no fence (1 is yes), and how often this\n"
           "processor gave it in %d, %d and %d rounds.\n",
           SHAPES[shape].name, SHAPES[shape].program, rounds[NO_FENCE], rounds[RELEASE_ACQUIRE],
           rounds[FULL_FENCE]);

    const struct program program = read_program(SHAPES[shape].program);
    struct outcome pattern = read_pattern("");
    struct table table = table_open(SHAPES[shape].table, headings);
    for (int r0 = 0; r0 < 2; r0++) {
        for (int r1 = 0; r1 < 2; r1++) {
            double row[2 + MODELS + BARRIERS] = {r0, r1};
            pattern.registers[0] = r0;
            pattern.registers[1] = r1;
            for (enum model model = SC; model < MODELS; model++)
                row[2 + model] = can_end_in(&program, model, &pattern);
            for (enum barrier barrier = NO_FENCE; barrier < BARRIERS; barrier++)
                row[2 + MODELS + barrier] = (double)counts[barrier][r0][r1];
            table_row(&table, row);
        }
    }
    table_close(&table);
}

static bool run_litmus_tests(void)
{
    if (timing_cores() < 2) {
        puts("No litmus test is run on this machine, which has one core to use. A core always sees "
             "its\n"
             "own stores, so threads that share one show only the outcomes of SC, whatever the\n"
             "processor's model. Try a machine with two.\n");
        return false;
    }
    if (!machine_is_done()) {
        puts("Tasks 1 and 2 are not done, so there is no model to set beside the processor.\n");
        return false;
    }
    compare_with_hardware(BUFFERING);
    compare_with_hardware(PASSING);
    puts("A count above 0 proves that an outcome can happen. A count of 0 proves nothing.\n");
    return true;
}

/* What is put around each call of the student's ring. */
enum wrapping {
    BARE,
    FENCED,
    LOCKED,
    WRAPPINGS
};

struct stream {
    alignas(APART) pthread_mutex_t mutex; /* Each lock moves its line, so the rest stand apart. */
    alignas(APART) struct ring *ring;
    enum wrapping wrapping;
    int items;
    int patience; /* Tries before a thread offers its core to another. */
};

static char labels[ITEMS];

static bool try_once(struct stream *stream, bool puts_item, void **item)
{
    if (stream->wrapping == LOCKED)
        expect_zero(pthread_mutex_lock(&stream->mutex), "lock a mutex");
    const bool done = puts_item ? ring_put(stream->ring, *item) : ring_take(stream->ring, item);
    if (stream->wrapping == LOCKED)
        expect_zero(pthread_mutex_unlock(&stream->mutex), "unlock a mutex");
    if (stream->wrapping == FENCED)
        atomic_thread_fence(memory_order_seq_cst);
    return done;
}

static void move_items(struct stream *stream, bool puts_items)
{
    for (int i = 0; i < stream->items; i++) {
        void *item = puts_items ? &labels[i] : NULL;
        for (long tries = 1; !try_once(stream, puts_items, &item); tries++) {
            /* Trying again at once would keep the mutex from the one thread that can help. */
            delay(BACK_OFF);
            if (tries % stream->patience == 0)
                sched_yield();
        }
        if (item != &labels[i])
            errx(1, "item %d came out of the ring wrong. Get task 4's tests to pass first.", i);
    }
}

static void *produce(void *stream)
{
    move_items(stream, true);
    return NULL;
}

static void *consume(void *stream)
{
    move_items(stream, false);
    return NULL;
}

static void run_stream(void *stream)
{
    run_pair(produce, consume, stream);
}

static struct ring *new_ring(int capacity)
{
    struct ring *ring = ring_create((size_t)capacity);
    if (!ring)
        errx(1, "ring_create(%d) returned NULL", capacity);
    return ring;
}

static bool ring_is_done(void)
{
    struct ring *ring = new_ring(2);
    bool right = true;
    for (int lap = 0; lap < 3; lap++) {
        void *item = NULL;
        right = right && ring_put(ring, &labels[0]) && ring_put(ring, &labels[1]) &&
                !ring_put(ring, NULL);
        for (int i = 0; i < 2; i++)
            right = right && ring_take(ring, &item) && item == &labels[i];
        right = right && !ring_take(ring, &item);
    }
    ring_destroy(ring);
    return right;
}

static void time_capacity(const struct table *table, int capacity)
{
    const int items = capacity < 16 ? ITEMS / 4 : ITEMS;
    struct stream streams[WRAPPINGS];
    struct contender contenders[WRAPPINGS];
    for (enum wrapping i = BARE; i < WRAPPINGS; i++) {
        streams[i] = (struct stream){.ring = new_ring(capacity),
                                     .wrapping = i,
                                     .items = items,
                                     .patience = timing_cores() < 2 ? 1 : TRIES_BEFORE_YIELD};
        expect_zero(pthread_mutex_init(&streams[i].mutex, NULL), "make a mutex");
        contenders[i] = (struct contender){.work = run_stream, .argument = &streams[i]};
    }
    timing_compare(contenders, WRAPPINGS, RUNS);

    double row[2 * WRAPPINGS] = {capacity};
    for (enum wrapping i = BARE; i < WRAPPINGS; i++) {
        row[1 + i] = contenders[i].timing.median / items * 1e9;
        if (i != BARE)
            row[WRAPPINGS + i] = row[1 + i] / row[1 + BARE];
        pthread_mutex_destroy(&streams[i].mutex);
        ring_destroy(streams[i].ring);
    }
    table_row(table, row);
}

static bool time_ring(void)
{
    static const char *const headings[] = {"capacity",    "ring",        "fenced", "locked",
                                           "fenced/ring", "locked/ring", NULL};
    if (!ring_is_done()) {
        puts("Task 4 is not done, so the ring is not timed.\n");
        return false;
    }
    puts("Nanoseconds for each item through your ring: as it is, with a seq_cst fence after every\n"
         "call, and with a mutex around every call. Each is a median of runs.");
    if (timing_cores() < 2)
        puts("With one core the threads take turns, so these times are mostly those of switching.");
    struct table table = table_open("ring", headings);
    for (int capacity = 4; capacity <= 4096; capacity *= 4)
        time_capacity(&table, capacity);
    table_close(&table);
    return true;
}

/* Core 0 writes a line, and `readers` others read it, again and again. */
static struct traffic share_line(int cores, int readers)
{
    static struct access accesses[SWEEPS * MOST_CACHES];
    int count = 0;
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int core = 0; core <= readers; core++)
            accesses[count++] = (struct access){core, 0, core == 0};
    return coherence_count(cores, accesses, count);
}

static bool count_messages(void)
{
    static const char *const headings[] = {"cores",        "snooping one",  "directory one",
                                           "snooping all", "directory all", NULL};
    if (share_line(2, 1).misses != 2L * SWEEPS) {
        puts("Task 5, the stretch, is not done, so no coherence messages are counted.\n");
        return false;
    }
    puts("Messages for each write to a line that one other core then reads, or that all do, those\n"
         "reads included. Your coherence_count works these out; they are not measured.");
    struct table table = table_open("coherence", headings);
    for (int cores = 2; cores <= MOST_CACHES; cores *= 2) {
        const struct traffic one = share_line(cores, 1);
        const struct traffic all = share_line(cores, cores - 1);
        table_row(&table, (const double[]){
                              cores, (double)one.snooping / SWEEPS, (double)one.directory / SWEEPS,
                              (double)all.snooping / SWEEPS, (double)all.directory / SWEEPS});
    }
    table_close(&table);
    return true;
}

int main(void)
{
    int parts = run_litmus_tests();
    parts += time_ring();
    parts += count_messages();
    if (parts == 0) {
        fflush(stdout);
        errx(1, "there is nothing to measure yet");
    }
    return 0;
}
