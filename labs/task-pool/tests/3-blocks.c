/* Task 3: static assignment. */
#include "blocks.h"
#include "jobs.h"

TASK(3);
CHECKER(memory);

static void run_blocks(void *argument)
{
    struct job *job = argument;
    const int count = job->graph->count;
    actor_writes(&job->input, "prepares");
    CHECK(blocks_run(count, job->workers, do_task, job), "blocks_run returned false");
    check_finished(job, "blocks_run");
    check_tidy("blocks_run");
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

TEST(blocks_results, 8, "each thread runs one block, and the blocks are even")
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
        free_job(job);
    }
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
        for (int task = 0; task < job->gated; task++)
            release_task(job, task);
        actor_join(caller);
        free_job(job);
    }
}
