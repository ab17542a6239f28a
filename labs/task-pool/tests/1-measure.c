/* Task 1: work, critical path and degree of concurrency. */
#include "checkers/core/failures.h"
#include "checkers/core/huge.h"
#include "checkers/memory/counts.h"
#include "graphs.h"
#include "measure.h"

#include <math.h>
#include <string.h>

TASK(1);
CHECKER(memory);

static void check_measures(struct planted known, struct measures got)
{
    CHECK(got.work == known.work, "expected the work to be %ld, got %ld", known.work, got.work);
    CHECK(got.critical_path == known.critical_path, "expected a critical path of %ld, got %ld\n%s",
          known.critical_path, got.critical_path,
          got.critical_path < known.critical_path
              ? "A path was missed or cut short. It may start and end at any task,\n"
                "counts the cost of both, and may lead to lower numbers."
              : "That is longer than any path. A task waits for the latest of its inputs,\n"
                "not for their sum.");
    const double expected = known.work > 0 ? (double)known.work / (double)known.critical_path : 0;
    CHECK(fabs(got.concurrency - expected) <= 1e-12 * expected,
          "expected a concurrency of %.13g, got %.13g\n%s", expected, got.concurrency,
          known.work > 0 ? "Dividing two integers drops the fraction, and a float keeps 7 digits."
                         : "measure.h says what a graph without tasks gives.");
}

/* Destroys the graph. */
static void expect_measures(struct planted known)
{
    const uint64_t before = fingerprint(known.graph);
    struct measures got = {-777, -777, NAN};
    CHECK(graph_measure(known.graph, &got), "graph_measure returned false");
    CHECK(fingerprint(known.graph) == before, "graph_measure changed the graph");
    check_measures(known, got);
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
    graph_destroy(known.graph);
}

/* Task 0 comes first and the last task last. Those between them can all run at once. */
static struct planted fork_and_join(struct generator *numbers)
{
    const int last = generator_between(numbers, 3, 7);
    struct planted known = {new_graph(last + 1), 0, 0};
    struct task *tasks = known.graph->tasks;
    long slowest = 0;
    for (int task = 0; task <= last; task++)
        known.work += tasks[task].cost = generator_between(numbers, 1, 99);
    for (int task = 1; task < last; task++) {
        join_tasks(known.graph, 0, task);
        join_tasks(known.graph, task, last);
        slowest = tasks[task].cost > slowest ? tasks[task].cost : slowest;
    }
    known.critical_path = tasks[0].cost + slowest + tasks[last].cost;
    return known;
}

static void expect_example(struct planted known)
{
    char costs[32] = " none";
    for (int task = 0, length = 0; task < known.graph->count; task++)
        length += sprintf(&costs[length], " %ld", known.graph->tasks[task].cost);
    check_trying("measuring %s (costs:%s)", graph_words(known.graph), costs);
    expect_measures(known);
}

TEST(measure_examples, 5, "small graphs have the measures that you find by hand")
{
    static const struct {
        const char *costs; /* A digit for each task. */
        const char *edges;
        long work;
        long critical_path;
    } examples[] = {{"7", "", 7, 7},
                    {"253", "0>1 1>2", 10, 10},
                    {"284", "", 14, 8},
                    {"243152", "0>1 0>2 0>3 1>5 2>4 3>4 4>5", 17, 12},
                    {"11191", "0>1 1>2 2>4 3>4", 13, 10},
                    {"2531", "3>2 2>1 1>0", 11, 11},
                    {"", "", 0, 0}};
    schedules_set_count(1);
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        const int count = (int)strlen(examples[i].costs);
        struct graph *graph = drawn_graph(count, examples[i].edges);
        for (int task = 0; task < count; task++)
            graph->tasks[task].cost = examples[i].costs[task] - '0';
        expect_example((struct planted){graph, examples[i].work, examples[i].critical_path});
    }
    struct generator numbers = {check_seed()};
    expect_example(fork_and_join(&numbers));
    expect_example(fork_and_join(&numbers));
}

/* It is measure_linear that judges the time. */
static void expect_large_graph(void)
{
    const struct fan fan = {LARGE_COUNT, false, LARGE_COUNT - MEASURE_LONGEST_PATH + 1};
    struct graph *graph = fan_graph(fan);
    graph->tasks[fan_number(fan, fan.width / 2)].cost += 7;
    check_trying("measuring %s, of which %d can run at once", graph_words(graph), fan.width);
    schedules_allow_steps(100L * LARGE_COUNT);
    huge_pass_after(300L * LARGE_COUNT);
    expect_measures((struct planted){graph, LARGE_COUNT + 7, MEASURE_LONGEST_PATH + 7});
}

TEST(measure_any_graph, 5, "the measures are right for any shape, numbering and size of cost")
{
    schedules_set_count(20);
    struct generator numbers = {check_seed()};
    const int counts[] = {2, 3, 5, 8, 13, 31, generator_between(&numbers, 4, 30)};
    const long scales[] = {1, check_seed() % 2 ? 1000000000 : 10000000000000001};
    for (int k = 0; k < COUNT(scales); k++) {
        const long scale = scales[k];
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
            struct planted planted = planted_graph(counts[i], 1 + counts[i] / 3, &numbers);
            for (int task = 0; task < counts[i]; task++)
                planted.graph->tasks[task].cost *= scale;
            planted.work *= scale;
            planted.critical_path *= scale;
            check_trying("measuring %s, and costs %s", graph_words(planted.graph),
                         scale > 1 ? "whose sums are too large for an int" : "from 1 to 9");
            expect_measures(planted);
        }
    }
    if (schedules_number() == LARGE_SCHEDULE)
        expect_large_graph();
}

static void expect_linear(struct planted known, const char *advice)
{
    const long size = known.graph->count + edge_count(known.graph);
    check_trying("measuring %s", graph_words(known.graph));
    memory_begin();
    expect_measures(known);
    const long blocks = memory_end().all.work;
    CHECK(blocks <= MEASURE_MOST_BLOCKS * size,
          "The measures are right, but took %ld blocks for each task and edge.\n"
          "The most allowed is %d.\n%s",
          (blocks + size - 1) / size, MEASURE_MOST_BLOCKS, advice);
}

TEST(measure_linear, 4, "measuring takes linear time")
{
    enum {
        RUNGS = 14
    };
    schedules_set_count(1);
    struct graph *ladder = new_graph(2 * RUNGS);
    for (int task = 2; task < ladder->count; task++) {
        join_tasks(ladder, task, task / 2 * 2 - 1);
        join_tasks(ladder, task, task / 2 * 2 - 2);
    }
    expect_linear((struct planted){ladder, ladder->count, RUNGS},
                  "This graph has thousands of paths. Do you walk each one? Keep a task's result.");
    struct generator numbers = {check_seed()};
    expect_linear(planted_graph(MAX_TASKS, MAX_TASKS / 2, &numbers),
                  "Do you search the whole graph for each task, or sweep it again and again?");
}

TEST(measure_failed_calls, 1, "graph_measure returns false if there is no memory, and leaks none")
{
    schedules_set_count(1);
    const struct planted known = {drawn_graph(4, "2>0 2>3 0>1 3>1"), 4, 3};
    const uint64_t before = fingerprint(known.graph);
    check_trying("measuring %s", graph_words(known.graph));
    while (failures_next()) {
        struct measures got = {-777, -777, NAN};
        const bool measured = graph_measure(known.graph, &got);
        const bool failed = failures_stop();
        CHECK(measured || failed, "graph_measure returned false, although no call had failed");
        CHECK(fingerprint(known.graph) == before, "graph_measure changed the graph");
        if (measured)
            check_measures(known, got);
    }
    graph_destroy(known.graph);
}
