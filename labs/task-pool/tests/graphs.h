/* Graphs for the tests, and words for them. */
#ifndef GRAPHS_H
#define GRAPHS_H

#include "check.h"
#include "generator.h"
#include "graph.h"
#include "labkit_helpers.h"

#include <stdio.h>

enum {
    MAX_TASKS = 1000,
    MIDDLING_COUNT = 5003,
    LARGE_COUNT = 100003,
    LARGE_SCHEDULE = 4, /* The one schedule in which a test tries a large case. */
    MAX_SHOWN_EDGES = 16
};

static inline struct graph *new_graph(int count)
{
    struct graph *graph = graph_create(count);
    CHECK(graph, "the test ran out of memory");
    return graph;
}

static inline bool has_edge(const struct graph *graph, int from, int to)
{
    const struct task *task = &graph->tasks[from];
    for (int i = 0; i < task->successor_count; i++)
        if (task->successors[i] == to)
            return true;
    return false;
}

static inline void join_tasks(struct graph *graph, int from, int to)
{
    if (!has_edge(graph, from, to))
        CHECK(graph_add_edge(graph, from, to), "the test ran out of memory");
}

static inline long edge_count(const struct graph *graph)
{
    long edges = 0;
    for (int task = 0; task < graph->count; task++)
        edges += graph->tasks[task].successor_count;
    return edges;
}

/* edges is such as "0>1 0>2", with one digit for a task. */
static inline struct graph *drawn_graph(int count, const char *edges)
{
    struct graph *graph = new_graph(count);
    for (const char *letter = edges; *letter; letter++)
        if (*letter == '>')
            join_tasks(graph, letter[-1] - '0', letter[1] - '0');
    return graph;
}

/* The result lasts until the next call. */
static inline const char *graph_words(const struct graph *graph)
{
    static char text[64 + MAX_SHOWN_EDGES * sizeof " 999>999"];
    const long edges = edge_count(graph);
    char *end = text + sprintf(text, "%d task%s", graph->count, plural(graph->count));
    if (edges > MAX_SHOWN_EDGES) {
        sprintf(end, " with %ld edges", edges);
    } else if (edges > 0) {
        end += sprintf(end, " with the edge%s", plural(edges));
        for (int task = 0; task < graph->count; task++)
            for (int i = 0; i < graph->tasks[task].successor_count; i++)
                end += sprintf(end, " %d>%d", task, graph->tasks[task].successors[i]);
    }
    return text;
}

/* A number that changes if the graph does. */
static inline uint64_t fingerprint(const struct graph *graph)
{
    uint64_t print = (uint64_t)graph->count;
    for (int number = 0; number < graph->count; number++) {
        const struct task *task = &graph->tasks[number];
        print = generator_mix(print + (uint64_t)task->cost);
        for (int i = 0; i < task->successor_count; i++)
            print = generator_mix(print + 1 + (uint64_t)task->successors[i]);
    }
    return print;
}

/* In a fan, a hub comes first, if there is one; then `width` tasks that can all run at once; then
 * the rest in a chain. */
struct fan {
    int count;
    bool has_hub;
    int width;
};

/* Tasks are numbered from the last place to the first, so this also turns a number into a place. */
static inline int fan_number(struct fan fan, int place)
{
    return fan.count - 1 - place;
}

static inline struct fan without_edges(int count)
{
    return (struct fan){count, false, count};
}

static inline struct graph *fan_graph(struct fan fan)
{
    struct graph *graph = new_graph(fan.count);
    const int chain = fan.has_hub + fan.width;
    for (int place = 0; chain < fan.count && place + 1 < fan.count; place++) {
        struct task *task = &graph->tasks[fan_number(fan, place)];
        const bool is_hub = fan.has_hub && place == 0;
        const int first = is_hub || place >= chain ? place + 1 : chain;
        task->successor_count = is_hub ? fan.width : 1;
        task->successors = malloc((size_t)task->successor_count * sizeof *task->successors);
        CHECK(task->successors, "the test ran out of memory");
        for (int i = 0; i < task->successor_count; i++)
            task->successors[i] = fan_number(fan, first + i);
    }
    return graph;
}

/* A graph that is built round its measures. */
struct planted {
    struct graph *graph;
    long work;
    long critical_path;
};

/* Each task gets a stretch of time as long as its cost, and edges lead only forwards in time. A
 * chain of `spine` tasks (1 to count) fills the whole time, so no path is longer than that one. */
static inline struct planted planted_graph(int count, int spine, struct generator *numbers)
{
    int names[MAX_TASKS] = {0};
    generator_permutation(numbers, names, count);

    struct planted planted = {new_graph(count), 0, 0};
    struct task *tasks = planted.graph->tasks;
    long starts[MAX_TASKS];
    for (int i = 0; i < count; i++) {
        long cost = 1 + generator_below(numbers, 9);
        if (i < spine) {
            starts[i] = planted.critical_path;
            planted.critical_path += cost;
        } else {
            cost = cost < planted.critical_path ? cost : planted.critical_path;
            starts[i] = generator_below(numbers, (uint32_t)(planted.critical_path - cost + 1));
        }
        planted.work += tasks[names[i]].cost = cost;
    }
    for (int from = 0; from < count; from++) {
        for (int tries = 0; tries < 4; tries++) {
            const int to = (int)generator_below(numbers, (uint32_t)count);
            if (starts[from] + tasks[names[from]].cost <= starts[to])
                join_tasks(planted.graph, names[from], names[to]);
        }
        if (from + 1 < spine)
            join_tasks(planted.graph, names[from], names[from + 1]);
    }
    return planted;
}

#endif
