/* Static against dynamic assignment of uneven tasks, and a wavefront's speedup against the side of
 * its tiles. */
#include "alignment.h"
#include "blocks.h"
#include "measure.h"
#include "pool.h"
#include "stealing.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <math.h>

enum {
    MAX_WORKERS = 8,
    TASKS_A_WORKER = 128,
    ALL_STEPS = 10000000,
    MAX_SKEW = 4,
    UNEVEN_RUNS = 9,
    SMALLEST_SIDE = 8,
    WAVEFRONT_RUNS = 5
};

static const double target_efficiency = 0.9;

/* A graph, and all that each way of running it needs. */
struct trial {
    struct graph *graph;
    task_function *function;
    void *context;
    struct pool *pool;
    int workers;
};

/* Both kinds of graph here are numbered so that this order is a correct one. */
static void run_serial(void *argument)
{
    const struct trial *trial = argument;
    for (int task = 0; task < trial->graph->count; task++)
        trial->function(trial->context, task);
}

static void run_blocks(void *argument)
{
    const struct trial *trial = argument;
    if (!blocks_run(trial->graph->count, trial->workers, trial->function, trial->context))
        errx(1, "blocks_run returned false. The benchmark needs task 3.");
}

static void run_pool(void *argument)
{
    const struct trial *trial = argument;
    if (!pool_run(trial->pool, trial->graph, trial->function, trial->context))
        errx(1, "pool_run returned false. The benchmark needs task 4.");
}

static void run_stealing(void *argument)
{
    const struct trial *trial = argument;
    if (!stealing_run(trial->graph->count, trial->workers, trial->function, trial->context))
        errx(1, "stealing_run returned false. See task 6.");
}

struct chores {
    const struct graph *graph;
    uint64_t *results;
};

/* Each step needs the one before, so a task's time follows its cost, and no memory is in the way.
 * It goes on from the task's last result, so that running a task twice shows. */
static void do_chore(void *context, int task)
{
    const struct chores *chores = context;
    uint64_t value = chores->results[task] + 1;
    for (long step = chores->graph->tasks[task].cost; step > 0; step--)
        value = generator_mix(value);
    chores->results[task] = value;
}

/* Runs the tasks from a clean start, and sums their results. */
static uint64_t outcome(void (*run)(void *), struct trial *trial)
{
    const struct chores *chores = trial->context;
    memset(chores->results, 0, (size_t)trial->graph->count * sizeof *chores->results);
    run(trial);
    uint64_t sum = 0;
    for (int task = 0; task < trial->graph->count; task++)
        sum += chores->results[task];
    return sum;
}

/* Costs grow as the task's number to the power of skew, and their sum stays the same. */
static void skew_costs(struct graph *graph, int skew)
{
    const double mean = (double)ALL_STEPS / graph->count;
    for (int task = 0; task < graph->count; task++)
        graph->tasks[task].cost =
            1 + lround(mean * (skew + 1) * pow((task + 0.5) / graph->count, skew));
}

/* Adds a row to the table, and returns the pool's efficiency. */
static double time_skew(const struct table *table, struct trial *trial, int skew, bool steals)
{
    struct contender ways[] = {{.work = run_serial, .argument = trial},
                               {.work = run_blocks, .argument = trial},
                               {.work = run_pool, .argument = trial},
                               {.work = run_stealing, .argument = trial}};
    static const int task_of_way[] = {0, 3, 4, 6};
    const int count = steals ? 4 : 3;
    skew_costs(trial->graph, skew);
    const uint64_t expected = outcome(run_serial, trial);
    for (int way = 1; way < count; way++)
        if (outcome(ways[way].work, trial) != expected)
            errx(1, "Not every task was run exactly once. Task %d is not done.", task_of_way[way]);

    timing_compare(ways, count, UNEVEN_RUNS);
    const double ideal = ways[0].timing.median / trial->workers;
    const double on_pool = ideal / ways[2].timing.median;
    const double last_block = 1 - pow(1 - 1.0 / trial->workers, skew + 1);
    table_row(table, (const double[]){skew, ideal / ways[1].timing.median,
                                      1 / (trial->workers * last_block), on_pool,
                                      steals ? ideal / ways[3].timing.median : NAN,
                                      ways[0].timing.median * 1e3, timing_spread(ways[2].timing)});
    return on_pool;
}

static void time_uneven(struct pool *pool, int workers)
{
    const int count = TASKS_A_WORKER * workers;
    struct graph *graph = graph_create(count);
    struct chores chores = {graph, calloc((size_t)count, sizeof *chores.results)};
    if (!graph || !chores.results)
        errx(1, "out of memory");
    struct trial trial = {graph, do_chore, &chores, pool, workers};
    const bool steals = stealing_run(1, workers, do_chore, &chores);

    printf(
        "Efficiency, which is serial time / (workers x time), of %d tasks on %d workers; medians\n"
        "of %d runs, taken in turns. Task i costs i to the power of the skew. The theory for\n"
        "static blocks is an equal share of the work over the last block's share.%s\n\n",
        count, workers, UNEVEN_RUNS, steals ? "" : "\nTask 6 is not done: it shows as nan.");
    static const char *const headings[] = {"skew",     "static",    "static theory", "pool",
                                           "stealing", "serial ms", "pool spread %", NULL};
    struct table table = table_open("uneven", headings);
    time_skew(&table, &trial, 0, steals);
    double sum = 0;
    for (int skew = 1; skew <= MAX_SKEW; skew++)
        sum += time_skew(&table, &trial, skew, steals);
    table_close(&table);
    printf("The pool's efficiency on uneven tasks: %.3f (the mean for skews 1 to %d).\n"
           "The target is at least %.1f, on two idle cores.\n\n",
           sum / MAX_SKEW, MAX_SKEW, target_efficiency);
    free(chores.results);
    graph_destroy(graph);
}

static void align_with(void (*run)(void *), struct trial *trial)
{
    struct alignment *alignment = trial->context;
    alignment_begin(alignment, alignment->tiling);
    run(trial);
}

static void align_serial(void *argument)
{
    align_with(run_serial, argument);
}

static void align_on_pool(void *argument)
{
    align_with(run_pool, argument);
}

static void time_tiles(const struct table *table, struct trial trial, int side, int score)
{
    struct alignment *alignment = trial.context;
    alignment->tiling.side = side;
    trial.graph = wavefront_graph(alignment->tiling);
    if (!trial.graph)
        errx(1, "wavefront_graph returned NULL. The wavefront needs task 2.");
    struct measures measures;
    if (!graph_measure(trial.graph, &measures))
        errx(1, "graph_measure returned false. The wavefront needs task 1.");
    align_serial(&trial);
    if (alignment_score(alignment) != score)
        errx(1, "Your tiles give a wrong score on one thread. Task 2 is not done.");
    align_on_pool(&trial);
    if (alignment_score(alignment) != score)
        errx(1, "Your pool gives a wrong score. Task 5, or the edges of task 2, is not done.");

    struct contender ways[] = {{.work = align_serial, .argument = &trial},
                               {.work = align_on_pool, .argument = &trial}};
    timing_compare(ways, 2, WAVEFRONT_RUNS);
    const double serial = ways[0].timing.median;
    const double workers = trial.workers;
    table_row(table,
              (const double[]){side, trial.graph->count, measures.concurrency,
                               serial / ways[1].timing.median, fmin(workers, measures.concurrency),
                               workers / (1 + (workers - 1) / measures.concurrency), serial * 1e3,
                               ways[1].timing.median * 1e3});
    graph_destroy(trial.graph);
}

static void time_wavefront(struct pool *pool, int workers)
{
    static struct alignment alignment;
    alignment_invent_texts(&alignment, 1);
    const int score = alignment_solve(&alignment, (struct tiling){LONGEST_TEXT, LONGEST_TEXT, 1});
    printf("Aligning two texts of %d letters on a pool of %d; medians of %d runs. The speedup is\n"
           "over one thread that fills the same tiles. `at most` and `greedy` are the two bounds\n"
           "from your work and critical path.\n\n",
           LONGEST_TEXT, workers, WAVEFRONT_RUNS);
    static const char *const headings[] = {"side",      "tasks",   "concurrency",
                                           "speedup",   "at most", "greedy",
                                           "serial ms", "pool ms", NULL};
    struct table table = table_open("wavefront", headings);
    for (int side = LONGEST_TEXT; side >= SMALLEST_SIDE; side /= 2)
        time_tiles(&table, (struct trial){NULL, alignment_task, &alignment, pool, workers}, side,
                   score);
    table_close(&table);
}

int main(void)
{
    /* With more workers, a run would be too short to time well. */
    const int workers = timing_cores() < MAX_WORKERS ? timing_cores() : MAX_WORKERS;
    struct pool *pool = pool_create(workers);
    if (!pool)
        errx(1, "pool_create returned NULL. The benchmark needs task 4.");
    timing_pin_threads(workers);
    time_uneven(pool, workers);
    time_wavefront(pool, workers);
    pool_destroy(pool);
    return 0;
}
