/* What it costs to start a worker and to send it a message, and when a parallel sum pays. */
#include "children.h"
#include "generator.h"
#include "pipes.h"
#include "shared.h"
#include "table.h"
#include "threaded.h"
#include "timing.h"

#include <err.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MIB = 1024 * 1024,
    RUNS = 7,
    MAX_TERMS = 1 << 24,
    MAX_PARENT_MIB = 256,
    LONGEST_MESSAGE = 2 * MIB,
    MESSAGES_A_RUN = 50,
    MAX_CORES_USED = 8
};

static pid_t bench_process;

static void require(bool condition, const char *what)
{
    /* A child that strayed back here would run the rest of the benchmark, and so would its own. */
    if (getpid() != bench_process)
        _exit(1);
    if (!condition)
        errx(1, "%s. Get `make test` to pass first.", what);
}

static void *map(size_t size, int sharing)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        err(1, "mmap");
    /* Huge pages would make the figures depend on a setting of the machine. */
    madvise(memory, size, MADV_NOHUGEPAGE);
    return memset(memory, 1, size);
}

static double microseconds(const struct contender *contender)
{
    return contender->timing.median * 1e6;
}

/* Starting a worker. */

struct memory {
    char *bytes;
    size_t size;
};

static int write_each_page(int id, void *context)
{
    const struct memory *memory = context;
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t at = 0; at < memory->size; at += page)
        memory->bytes[at] = (char)id;
    return 0;
}

static void start_child(void *memory)
{
    const pid_t child = child_start(write_each_page, 0, memory);
    require(child > 0 && child_wait(child) == 0, "A child did not run");
}

static void *do_nothing(void *argument)
{
    return argument;
}

static void start_thread(void *argument)
{
    pthread_t thread;
    const int error = pthread_create(&thread, NULL, do_nothing, argument);
    if (error != 0)
        errx(1, "cannot start a thread: %s", strerror(error));
    pthread_join(thread, NULL);
}

static void measure_creation(void)
{
    printf("Microseconds to start a worker and see it end, against the memory that its parent\n"
           "uses. The writing child stores one byte in each page of that memory.\n\n");
    static const char *const headings[] = {"parent MiB", "thread", "idle child", "writing child",
                                           NULL};
    struct table table = table_open("creation", headings);
    for (size_t mib = 1; mib <= MAX_PARENT_MIB; mib *= 4) {
        struct memory all = {map(mib * MIB, MAP_PRIVATE), mib * MIB};
        struct memory none = {NULL, 0};
        /* Not in turns: whatever follows a fork pays for its page faults. */
        const struct timing thread = timing_measure(start_thread, NULL, 9 * RUNS);
        const struct timing idle = timing_measure(start_child, &none, 3 * RUNS);
        const struct timing writing = timing_measure(start_child, &all, RUNS);
        table_row(&table, (const double[]){(double)mib, thread.median * 1e6, idle.median * 1e6,
                                           writing.median * 1e6});
        munmap(all.bytes, all.size);
    }
    table_close(&table);
}

/* Sending a message. */

struct mailbox {
    sem_t full;
    sem_t taken;
    char bytes[LONGEST_MESSAGE];
};

struct link {
    size_t size;
    char *message;
    int down[2];
    int up[2];
    struct mailbox *mailbox;
};

static int receive_from_pipe(int id, void *context)
{
    (void)id;
    const struct link *link = context;
    close(link->down[1]);
    while (read_fully(link->down[0], link->message, link->size))
        if (write(link->up[1], "", 1) != 1)
            return 1;
    return 0;
}

static void send_by_pipe(void *argument)
{
    const struct link *link = argument;
    for (int i = 0; i < MESSAGES_A_RUN; i++) {
        char reply;
        if (write(link->down[1], link->message, link->size) != (ssize_t)link->size)
            require(false, "The child did not take a message");
        if (!read_fully(link->up[0], &reply, 1))
            require(false, "A reply did not come");
    }
}

static int receive_from_mailbox(int id, void *context)
{
    (void)id;
    const struct link *link = context;
    /* One run more than is timed warms up. */
    for (int i = 0; i < (RUNS + 1) * MESSAGES_A_RUN; i++) {
        sem_wait(&link->mailbox->full);
        memcpy(link->message, link->mailbox->bytes, link->size);
        sem_post(&link->mailbox->taken);
    }
    return 0;
}

static void send_by_mailbox(void *argument)
{
    const struct link *link = argument;
    for (int i = 0; i < MESSAGES_A_RUN; i++) {
        memcpy(link->mailbox->bytes, link->message, link->size);
        sem_post(&link->mailbox->full);
        sem_wait(&link->mailbox->taken);
    }
}

static double time_pipe(struct link *link)
{
    if (pipe(link->down) != 0 || pipe(link->up) != 0)
        err(1, "pipe");
    const pid_t child = child_start(receive_from_pipe, 0, link);
    close(link->down[0]);
    close(link->up[1]);
    const struct timing timing = timing_measure(send_by_pipe, link, RUNS);
    close(link->down[1]);
    close(link->up[0]);
    child_wait(child);
    return timing.median * 1e6 / MESSAGES_A_RUN;
}

static double time_mailbox(struct link *link)
{
    const pid_t child = child_start(receive_from_mailbox, 0, link);
    const struct timing timing = timing_measure(send_by_mailbox, link, RUNS);
    child_wait(child);
    return timing.median * 1e6 / MESSAGES_A_RUN;
}

static void measure_messages(void)
{
    printf("Microseconds to send a child a message and hear that it has a copy: through a pipe,\n"
           "and through shared memory with two semaphores.\n\n");
    struct link link = {.message = map(LONGEST_MESSAGE, MAP_PRIVATE),
                        .mailbox = map(sizeof *link.mailbox, MAP_SHARED)};
    if (sem_init(&link.mailbox->full, 1, 0) != 0 || sem_init(&link.mailbox->taken, 1, 0) != 0)
        err(1, "sem_init");
    static const char *const headings[] = {"bytes", "pipe", "shared memory", NULL};
    struct table table = table_open("messages", headings);
    for (link.size = 8; link.size <= LONGEST_MESSAGE; link.size *= 8) {
        const double by_pipe = time_pipe(&link);
        table_row(&table, (const double[]){(double)link.size, by_pipe, time_mailbox(&link)});
    }
    table_close(&table);
    munmap(link.message, LONGEST_MESSAGE);
    munmap(link.mailbox, sizeof *link.mailbox);
}

/* The three sums. */

struct problem {
    struct series series;
    int workers;
    long sum;
};

static long scrambled(long index, void *context)
{
    (void)context;
    return (long)(generator_mix(generator_mix((uint64_t)index)) >> 40);
}

static void add(long *total, long part)
{
    *total += part;
}

static void sum_alone(void *argument)
{
    struct problem *problem = argument;
    problem->sum = block_sum(&problem->series, (struct block){0, problem->series.count});
}

static void sum_piped(void *argument)
{
    const struct problem *problem = argument;
    long sum;
    const bool complete = sum_by_pipes(&problem->series, problem->workers, &sum);
    require(complete && sum == problem->sum, "sum_by_pipes is wrong");
}

static void sum_shared(void *argument)
{
    const struct problem *problem = argument;
    long sum;
    const bool complete = sum_by_sharing(&problem->series, problem->workers, add, &sum);
    require(complete && sum == problem->sum, "sum_by_sharing is wrong");
}

static void sum_threaded(void *argument)
{
    const struct problem *problem = argument;
    require(sum_by_threads(&problem->series, problem->workers, add) == problem->sum,
            "sum_by_threads is wrong");
}

static void measure_sums(void)
{
    const int cores = timing_cores();
    const int workers = cores < MAX_CORES_USED ? cores : MAX_CORES_USED;
    printf("Microseconds for a sum: by one loop, and by %d workers in each of your ways.\n\n",
           workers);
    static const char *const headings[] = {"terms",   "one loop", "pipes", "sharing",
                                           "threads", "workers",  NULL};
    struct table table = table_open("sums", headings);
    for (long count = 256; count <= MAX_TERMS; count *= 4) {
        struct problem problem = {{count, scrambled, NULL}, workers, 0};
        sum_alone(&problem);
        struct contender ways[] = {{.work = sum_alone, .argument = &problem},
                                   {.work = sum_piped, .argument = &problem},
                                   {.work = sum_shared, .argument = &problem},
                                   {.work = sum_threaded, .argument = &problem}};
        timing_compare(ways, sizeof ways / sizeof *ways, RUNS);
        table_row(&table,
                  (const double[]){(double)count, microseconds(&ways[0]), microseconds(&ways[1]),
                                   microseconds(&ways[2]), microseconds(&ways[3]), workers});
    }
    table_close(&table);
}

int main(void)
{
    bench_process = getpid();
    setvbuf(stdout, NULL, _IOLBF, 0); /* So that no child inherits text still to be printed. */
    signal(SIGPIPE, SIG_IGN);         /* So that a child that stops reading is reported. */
    measure_creation();
    measure_messages();
    measure_sums();
    return 0;
}
