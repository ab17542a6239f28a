/* Task 6, a stretch: work stealing. */
#include "floods.h"
#include "stealing.h"

TASK(6);
CHECKER(memory);

static const double least_speedup = 3.6;

static void check_threads(const struct job *job)
{
    CHECK(threads_used(job) <= job->workers, "%d threads ran tasks, where %d may",
          threads_used(job), job->workers);
}

static void run_stealing(void *argument)
{
    struct job *job = argument;
    actor_writes(&job->input, "prepares");
    CHECK(stealing_run(job->graph->count, job->workers, do_task, job),
          "stealing_run returned false");
    check_finished(job, "stealing_run");
    check_tidy("stealing_run");
    check_threads(job);
}

TEST(stealing_results, 0, "every task runs once, whoever steals from whom")
{
    static const int cases[][2] = {{3, 1}, {4, 2}, {0, 2}, {2, 3}, {8, 3}};
    schedules_set_count(120);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct job *job = new_job(new_graph(cases[i][0]), cases[i][1]);
        check_trying("running %s on %d worker%s", graph_words(job->graph), job->workers,
                     plural(job->workers));
        run_stealing(job);
        free_job(job);
    }
}

static void run_flood(void *argument)
{
    struct flood *flood = argument;
    CHECK(stealing_run(flood->graph->count, flood->workers, flood_task, flood),
          "stealing_run returned false");
    flood_check_finished(flood, "stealing_run");
}

static void expect_flood_rescued(int count, int workers)
{
    struct flood flood = {.fan = without_edges(count), .holds = 1, .workers = workers};
    check_trying("holding up one task of %d, on %d workers", count, workers);
    flood_begin(&flood);
    struct actor *caller = actor_start("caller", run_flood, &flood);
    const int waiting = flood_settle(&flood);
    CHECK(waiting == 0, "%d task%s did not start, although a worker was free.", waiting,
          plural(waiting));
    flood_end(&flood, caller);
}

TEST(stealing_rescues, 0, "the tasks of a thread that is held up are run by the others")
{
    schedules_set_count(100);
    struct job *job = new_job(new_graph(11), 2 + (int)(check_seed() % 2));
    check_trying("holding up task 0 of %d, on %d workers", job->graph->count, job->workers);
    gate_tasks(job, 1);
    struct actor *caller = actor_start("caller", run_stealing, job);
    actors_settle();
    const int waiting = count_tasks(job, NOT_STARTED);
    CHECK(waiting == 0, "%d task%s did not start, although a worker was free.\n%s", waiting,
          plural(waiting),
          why_idle(job, "A thief must try every other worker, and take even a last task."));
    release_task(job, 0);
    actor_join(caller);
    free_job(job);
    if (schedules_number() == 100) {
        expect_flood_rescued(MAX_TASKS, schedules_crowd() / 2);
        expect_flood_rescued(MIDDLING_COUNT, 2);
    }
}

TEST(stealing_balance, 0, "stealing evens out the load, and keeps neighbours together")
{
    static const int costly[][2] = {{0, 0}, {0, 140}, {430, STEALING_TASKS}};
    schedules_set_count(1);
    for (size_t i = 0; i < sizeof costly / sizeof *costly; i++) {
        long costs[STEALING_TASKS];
        const long work = make_uneven(costs, STEALING_TASKS, costly[i][0], costly[i][1]);
        struct job *job = new_job(new_graph(STEALING_TASKS), MODEL_WORKERS);
        job->true_costs = costs;
        check_trying("running %d tasks on %d workers, with %d costly ones from task %d on",
                     STEALING_TASKS, MODEL_WORKERS, costly[i][1] - costly[i][0], costly[i][0]);
        memory_begin();
        run_stealing(job);
        const double speedup = model_speedup(work, memory_end().elapsed);
        CHECK(speedup >= least_speedup, "The speedup is %.2f. Expected at least %.1f.\n%s\n%s",
              speedup, least_speedup, why_idle(job, "A thread stopped while tasks were left."),
              memory_work_picture());
        CHECK(count_breaks(job) <= STEALING_MOST_BREAKS,
              "There were %d breaks, and the most allowed is %d.\n"
              "A thief that takes one task is soon back for more. Take half of what is left.",
              count_breaks(job), STEALING_MOST_BREAKS);
        free_job(job);
    }
}

TEST(stealing_failed_calls, 0, "stealing_run leaves nothing behind if a call fails")
{
    run_with_failures(stealing_run, "stealing_run", check_threads);
}
