/* Task 3: static assignment. */
#include "blocks.h"
#include "floods.h"

TASK(3);
CHECKER(memory);

enum {
    HUGE_COUNT = 50000017 /* Times the number of workers, it does not fit 32 bits. */
};

static void check_blocks(const struct job *job)
{
    const int count = job->graph->count;
    if (count == 0)
        return;

    const int blocks = count < job->workers ? count : job->workers;
    CHECK(threads_used(job) == blocks, "expected %d thread%s to run tasks, but %d did", blocks,
          plural(blocks), threads_used(job));
    CHECK(count_breaks(job) == blocks - 1, "a thread's tasks were not consecutive");
    int smallest = count;
    int largest = 0;
    for (int task = 0; task < count; task++) {
        const int share = share_of(job, job->threads[task]);
        smallest = share < smallest ? share : smallest;
        largest = share > largest ? share : largest;
    }
    CHECK(largest - smallest <= 1,
          "One block has %d tasks and another %d. They may differ by 1, so spread the remainder.",
          largest, smallest);
}

static void run_blocks(void *argument)
{
    struct job *job = argument;
    actor_writes(&job->input, "prepares");
    CHECK(blocks_run(job->graph->count, job->workers, do_task, job), "blocks_run returned false");
    check_finished(job, "blocks_run");
    check_blocks(job);
}

static void run_flood(void *argument)
{
    struct flood *flood = argument;
    CHECK(blocks_run(flood->graph->count, flood->workers, flood_task, flood),
          "blocks_run returned false");
    flood_check_finished(flood, "blocks_run");
}

static void expect_large_blocks(void)
{
    struct job *job = new_job(new_graph(MAX_TASKS), schedules_crowd() / 2);
    check_trying("running %d tasks on %d workers", MAX_TASKS, job->workers);
    run_blocks(job);
    free_job(job);

    struct flood flood = {.fan = without_edges(LARGE_COUNT), .workers = 3};
    check_trying("running %d tasks on %d workers", LARGE_COUNT, flood.workers);
    flood_begin(&flood);
    flood_end(&flood, actor_start("caller", run_flood, &flood));
}

TEST(blocks_results, 7, "each thread runs one block, and the blocks are even")
{
    struct generator numbers = {check_seed()};
    const int count = generator_between(&numbers, 2, 40);
    const int workers = generator_between(&numbers, 2, 6);
    const int cases[][2] = {{4, 2}, {3, 1}, {5, 2},   {11, 4},         {2, 5},
                            {0, 3}, {1, 1}, {41, 17}, {count, workers}};
    schedules_set_count(40);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct job *job = new_job(new_graph(cases[i][0]), cases[i][1]);
        check_trying("running %s on %d worker%s", graph_words(job->graph), job->workers,
                     plural(job->workers));
        run_blocks(job);
        check_tidy("blocks_run");
        free_job(job);
    }
    if (schedules_number() == LARGE_SCHEDULE)
        expect_large_blocks();
}

/* The first task that each thread was given. */
struct starts {
    int count;
    int tasks[MAX_CROWD];
    sem_t gate;
};

static void note_start(void *context, int task)
{
    struct starts *starts = context;
    CHECK(starts->count < schedules_crowd(), "more threads ran tasks than there are workers");
    starts->tasks[starts->count++] = task;
    CHECK(sem_wait(&starts->gate) == 0, "the test cannot wait for a semaphore");
}

static void run_huge(void *starts)
{
    CHECK(blocks_run(HUGE_COUNT, schedules_crowd(), note_start, starts),
          "blocks_run returned false");
}

static int compare_ints(const void *left, const void *right)
{
    return (*(const int *)left > *(const int *)right) - (*(const int *)left < *(const int *)right);
}

/* No thread gets past its first task, so the schedule ends here. */
static void expect_huge_blocks(void)
{
    const int workers = schedules_crowd();
    struct starts starts = {0};
    CHECK(sem_init(&starts.gate, 0, 0) == 0, "the test cannot make a semaphore");
    check_trying("holding up the first task of each of %d blocks, with %d tasks in all", workers,
                 HUGE_COUNT);
    huge_pass_after(1000000);
    actor_start("caller", run_huge, &starts);
    actors_settle();
    CHECK(starts.count == workers, "Expected %d tasks to be running, found %d.", workers,
          starts.count);
    qsort(starts.tasks, (size_t)workers, sizeof *starts.tasks, compare_ints);
    const long size = HUGE_COUNT / workers;
    for (int i = 0; i < workers; i++)
        CHECK(starts.tasks[i] >= i * size && starts.tasks[i] < (i + 1) * (size + 1),
              "The thread of block %d started with task %d, which cannot be in that block.\n"
              "Does a product overflow?",
              i, starts.tasks[i]);
    huge_finish();
}

TEST(blocks_overlap, 7, "all the blocks run at once")
{
    schedules_set_count(20);
    struct generator numbers = {check_seed()};
    const int cases[][2] = {
        {5, 2}, {11, 5}, {generator_between(&numbers, 8, MAX_GATES), 3 + (int)(check_seed() % 2)}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const int workers = cases[i][1];
        struct job *job = new_job(new_graph(cases[i][0]), workers);
        check_trying("holding up the first task of each of %d blocks", workers);
        gate_tasks(job, job->graph->count);
        struct actor *caller = actor_start("caller", run_blocks, job);
        actors_settle();
        CHECK(count_tasks(job, RUNNING) == workers,
              "Expected %d tasks to be running, found %d.\n%s", workers, count_tasks(job, RUNNING),
              why_idle(job, "Start every thread before you join one or run a block yourself."));

        struct job *other = new_job(new_graph(3), 2);
        check_trying("calling blocks_run again, while the tasks of another call are held up");
        run_blocks(other);
        free_job(other);
        for (int task = 0; task < job->gated; task++)
            release_task(job, task);
        actor_join(caller);
        check_tidy("blocks_run");
        free_job(job);
    }
    if (schedules_number() == LARGE_SCHEDULE)
        expect_huge_blocks();
}

TEST(blocks_failed_calls, 1, "blocks_run returns false, and leaves nothing behind, if a call fails")
{
    run_with_failures(blocks_run, "blocks_run", check_blocks);
}
