/* Task 4: the pipeline's results, and that its stages really run at the same time. */
#include "check.h"
#include "checkers/threads/schedules.h"
#include "pipeline.h"

#include <semaphore.h>

TASK(4);
CHECKER(threads);

enum {
    MOST_ITEMS = 32,
    OFFSET = 1000
};

/* The items are 0, 1, 2, ... and the result of each is OFFSET more. A stage can be made to stop at
 * a gate, so that the test can see how far the others get without it. */
struct job {
    struct pipeline pipeline;
    int items;
    bool transform_stops;
    bool write_stops;
    sem_t gate;
    int reads;
    int transforms;
    int writes;
    long results[MOST_ITEMS];
};

static void pass_gate(struct job *job)
{
    sem_wait(&job->gate);
    sem_post(&job->gate);
}

static bool read_item(void *context, long *item)
{
    struct job *job = context;
    actor_writes(&job->reads, "read");
    *item = job->reads++;
    CHECK(*item <= job->items, "read was called again after it had returned false");
    return *item < job->items;
}

static long transform_item(void *context, long item)
{
    struct job *job = context;
    job->transforms++;
    actor_note("transform");
    if (job->transform_stops)
        pass_gate(job);
    return item + OFFSET;
}

static void write_result(void *context, long result)
{
    struct job *job = context;
    actor_writes(&job->writes, "write");
    const int index = job->writes++;
    CHECK(index < job->items, "write was called %d times for %d items", index + 1, job->items);
    if (job->write_stops)
        pass_gate(job);
    job->results[index] = result;
}

static void run_job(void *argument)
{
    struct job *job = argument;
    pipeline_run(&job->pipeline);
    CHECK(job->reads > 0, "pipeline_run returned without calling read");
    CHECK(job->writes == job->items, "pipeline_run returned with %d of %d results written",
          job->writes, job->items);
    CHECK(schedules_unjoined() == 0, "pipeline_run returned with %d of its threads not joined",
          schedules_unjoined());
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
    for (int item = 0; item < job->items; item++) {
        int times = 0;
        for (int i = 0; i < job->items; i++)
            times += job->results[i] == item + OFFSET;
        CHECK(times == 1, "the result of item %d was written %d times", item, times);
        CHECK(job->pipeline.workers > 1 || job->results[item] == item + OFFSET,
              "with one worker, the result of item %d was written out of turn", item);
    }
    sem_destroy(&job->gate);
}

TEST(pipeline_results, 6, "every item is read, transformed and written once")
{
    static const struct {
        int items;
        int capacity;
        int workers;
    } cases[] = {{3, 1, 2}, {0, 1, 1}, {1, 1, 1}, {7, 2, 1}, {2, 1, 3}};
    schedules_set_count(1000);
    const size_t i = check_seed() % (sizeof cases / sizeof *cases);
    struct job job = {.items = cases[i].items};
    check_trying("running a pipeline with items = %d, capacity = %d, workers = %d", job.items,
                 cases[i].capacity, cases[i].workers);
    finish_job(&job, start_job(&job, cases[i].capacity, cases[i].workers));
}

TEST(pipeline_overlaps, 7, "the stages run at once, as far ahead as the queues allow")
{
    schedules_set_count(100);
    struct job job = {.items = 9, .write_stops = true};
    check_trying("holding up the first write, with one worker and queues of capacity 2");
    struct actor *caller = start_job(&job, 2, 1);
    actors_settle_asleep();
    CHECK(job.writes == 1, "write should have been called once by now, not %d times", job.writes);
    CHECK(job.transforms == 4 && job.reads == 7,
          "expected 7 items read and 4 transformed: 2 in each queue, and 1 with each stage\n"
          "     got %d read and %d transformed",
          job.reads, job.transforms);
    finish_job(&job, caller);
}

TEST(pipeline_workers, 7, "all workers transform at once, and the slowest one's result is kept")
{
    schedules_set_count(100);
    struct job job = {.items = 8, .transform_stops = true};
    check_trying("holding up transform, with 3 workers and 8 items");
    struct actor *caller = start_job(&job, 2, 3);
    actors_settle_asleep();
    CHECK(job.transforms == 3, "expected 3 threads inside transform, found %d", job.transforms);
    finish_job(&job, caller);

    struct job short_job = {.items = 1, .transform_stops = true};
    check_trying("holding up the only item in transform, while 2 other workers find nothing to do");
    caller = start_job(&short_job, 2, 3);
    actors_settle_asleep();
    finish_job(&short_job, caller);
}
