/* Task 4: the pipeline's results, and that its stages really run at the same time. */
#include "check.h"
#include "checkers/core/huge.h"
#include "checkers/threads/schedules.h"
#include "generator.h"
#include "pipeline.h"

#include <limits.h>
#include <semaphore.h>

TASK(4);
CHECKER(threads);

enum {
    MAX_ITEMS = 32,
    LONG_RUN = 20011,
    DEEP_QUEUES = 5003
};

/* The first items are ones that a pipeline might mistake for the end. So are their results, since
 * transform flips every bit. */
static long item_number(int number)
{
    static const long awkward[] = {0, -1, LONG_MAX, LONG_MIN};
    return number < 4 ? awkward[number] : number + 100 * (long)(check_seed() % 1000000007);
}

/* A stage can be made to stop at a gate, so that the test can see how far the others get. */
struct job {
    struct pipeline pipeline;
    int items;
    bool transform_stops;
    bool write_stops;
    sem_t gate;
    int reads;
    int transforms;
    int writes;
    pthread_t reader;
    pthread_t writer;
    long results[MAX_ITEMS];
};

static void pass_gate(struct job *job)
{
    sem_wait(&job->gate);
    sem_post(&job->gate);
}

static void expect_one_thread(pthread_t *thread, int calls, const char *stage)
{
    if (calls == 0)
        *thread = pthread_self();
    CHECK(pthread_equal(*thread, pthread_self()),
          "%s was called on two threads, but one thread must make all the calls", stage);
}

static bool read_item(void *context, long *item)
{
    struct job *job = context;
    actor_writes(&job->reads, "read");
    expect_one_thread(&job->reader, job->reads, "read");
    CHECK(job->reads <= job->items, "read was called again after it had returned false");
    *item = item_number(job->reads);
    return job->reads++ < job->items;
}

static long transform_item(void *context, long item)
{
    struct job *job = context;
    job->transforms++;
    actor_note("transform");
    if (job->transform_stops)
        pass_gate(job);
    return ~item;
}

static void write_result(void *context, long result)
{
    struct job *job = context;
    actor_writes(&job->writes, "write");
    expect_one_thread(&job->writer, job->writes, "write");
    const int index = job->writes++;
    CHECK(index < job->items, "write was called %d times for %d items", index + 1, job->items);
    if (job->write_stops)
        pass_gate(job);
    job->results[index] = result;
}

static void run_job(void *argument)
{
    struct job *job = argument;
    const struct pipeline before = job->pipeline;
    pipeline_run(&job->pipeline);
    CHECK(job->pipeline.capacity == before.capacity && job->pipeline.workers == before.workers,
          "pipeline_run changed *pipeline, which is const");
    CHECK(job->reads > 0, "pipeline_run returned without calling read");
    CHECK(job->writes == job->items, "pipeline_run returned with %d of %d results written",
          job->writes, job->items);
}

static struct actor *start_job(struct job *job, int capacity, int workers)
{
    job->pipeline =
        (struct pipeline){read_item, transform_item, write_result, job, (size_t)capacity, workers};
    sem_init(&job->gate, 0, 0);
    return actor_start("caller", run_job, job);
}

static void finish_job(struct job *job, struct actor *caller)
{
    sem_post(&job->gate);
    actor_join(caller);
    CHECK(job->transforms == job->items, "transform was called %d times for %d items",
          job->transforms, job->items);
    for (int number = 0; number < job->items; number++) {
        const long item = item_number(number);
        int times = 0;
        for (int i = 0; i < job->items; i++)
            times += job->results[i] == ~item;
        CHECK(times == 1, "the result for the item %ld was written %d times", item, times);
        CHECK(job->pipeline.workers > 1 || job->results[number] == ~item,
              "with one worker, the result for the item %ld was written out of turn", item);
    }
    sem_destroy(&job->gate);
}

TEST(pipeline_results, 6, "every item is read, transformed and written once")
{
    static const struct {
        int items;
        int capacity;
        int workers;
    } cases[] = {{0, 1, 1}, {1, 1, 1}, {2, 1, 2}, {2, 2, 3}, {6, 2, 1}};
    enum {
        CASES = sizeof cases / sizeof *cases,
        SCHEDULES_EACH = 160
    };
    schedules_set_count(CASES * SCHEDULES_EACH);
    const size_t i = check_seed() / SCHEDULES_EACH % CASES;
    struct job job = {.items = cases[i].items};
    check_trying("running a pipeline with items = %d, capacity = %d, workers = %d", job.items,
                 cases[i].capacity, cases[i].workers);
    finish_job(&job, start_job(&job, cases[i].capacity, cases[i].workers));
    CHECK(schedules_unjoined() == 0, "pipeline_run returned with %d of its threads not joined",
          schedules_unjoined());
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
}

static bool read_count(void *context, long *item)
{
    struct job *job = context;
    *item = job->reads;
    return job->reads++ < job->items;
}

static long flip(void *context, long item)
{
    (void)context;
    return ~item;
}

static void write_count(void *context, long result)
{
    struct job *job = context;
    if (job->writes == 0)
        pass_gate(job);
    CHECK(result == ~job->writes, "with one worker, result %d should be %d, but is %ld",
          job->writes, ~job->writes, result);
    job->writes++;
}

/* Each thread runs until it must wait, which takes the fewest steps. */
static void expect_long_run(void)
{
    struct job job = {.items = LONG_RUN};
    job.pipeline = (struct pipeline){read_count, flip, write_count, &job, DEEP_QUEUES, 1};
    sem_init(&job.gate, 0, 0);
    check_trying("running %d items through queues of capacity %d, with the first write held up",
                 LONG_RUN, DEEP_QUEUES);
    schedules_allow_steps(200L * LONG_RUN);
    huge_pass_after(400L * LONG_RUN);
    schedules_favour_earlier(true);
    struct actor *caller = actor_start("caller", run_job, &job);
    actors_settle_asleep();
    CHECK(job.reads == 2 * DEEP_QUEUES + 3, "expected %d items read by now, got %d",
          2 * DEEP_QUEUES + 3, job.reads);
    sem_post(&job.gate);
    actor_join(caller);
}

TEST(pipeline_overlaps, 7, "the stages run at once, as far ahead as the queues allow")
{
    schedules_set_count(60);
    const int capacity = 1 + (int)(check_seed() % 3);
    struct job job = {.items = 2 * capacity + 5, .write_stops = true};
    check_trying("holding up the first write, with one worker and queues of capacity %d", capacity);
    struct actor *caller = start_job(&job, capacity, 1);
    actors_settle_asleep();
    CHECK(job.writes == 1, "write should have been called once by now, not %d times", job.writes);
    CHECK(job.transforms == capacity + 2 && job.reads == 2 * capacity + 3,
          "expected %d items read and %d transformed: %d in each queue, and 1 with each stage\n"
          "     got %d read and %d transformed",
          2 * capacity + 3, capacity + 2, capacity, job.reads, job.transforms);

    struct job other = {.items = 2};
    check_trying("running a second pipeline while the first is held up, then finishing the first");
    finish_job(&other, start_job(&other, 1, 1));
    finish_job(&job, caller);
    if (schedules_number() == 60)
        expect_long_run();
}

/* Three in most schedules, since many threads take long to run. */
static int any_workers(void)
{
    struct generator numbers = {check_seed()};
    if (check_seed() % 20 == 5)
        return 4 + (int)generator_below(&numbers, PIPELINE_MOST_WORKERS - 4);
    return check_seed() % 10 == 0 ? PIPELINE_MOST_WORKERS : 3;
}

TEST(pipeline_workers, 6, "all workers transform at once, and the slowest one's result is kept")
{
    schedules_set_count(60);
    struct job short_job = {.items = 1, .transform_stops = true};
    check_trying("holding up the only item in transform, while another worker finds nothing to do");
    struct actor *caller = start_job(&short_job, 2, 2);
    actors_settle_asleep();
    finish_job(&short_job, caller);

    const int workers = any_workers();
    struct job job = {.items = workers + 2, .transform_stops = true};
    check_trying("holding up transform, with %d workers and %d items", workers, job.items);
    caller = start_job(&job, 2, workers);
    actors_settle_asleep();
    CHECK(job.transforms == workers, "expected %d threads inside transform, found %d", workers,
          job.transforms);
    finish_job(&job, caller);
}
