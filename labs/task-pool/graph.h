/* Task graphs, and the functions that build one. These are given.
 *
 * An edge from task a to task b says that b may start only when a has finished: a is an input of b,
 * and b is a successor of a. A graph has no cycle, and no edge twice. It may have no tasks at all.
 * The numbers of its tasks say nothing about their order: an edge may lead from 7 to 2. */
#ifndef GRAPH_H
#define GRAPH_H

#include <stdbool.h>
#include <stdlib.h>

struct task {
    long cost; /* An estimate of its time, in any unit. At least 1. */
    int successor_count;
    int *successors;
};

struct graph {
    int count;
    struct task tasks[]; /* Numbered from 0. */
};

/* Does the task of that number. Many threads may be in it at once, each with a task of its own. */
typedef void task_function(void *context, int task);

/* A graph of count tasks of cost 1, without edges, or NULL if there is no memory. */
static inline struct graph *graph_create(int count)
{
    struct graph *graph = calloc(1, sizeof *graph + (size_t)count * sizeof *graph->tasks);
    if (!graph)
        return NULL;
    graph->count = count;
    for (int task = 0; task < count; task++)
        graph->tasks[task] = (struct task){.cost = 1};
    return graph;
}

/* Makes `to` wait for `from`. Returns false if there is no memory. */
static inline bool graph_add_edge(struct graph *graph, int from, int to)
{
    struct task *task = &graph->tasks[from];
    int *longer = realloc(task->successors, ((size_t)task->successor_count + 1) * sizeof *longer);
    if (!longer)
        return false;
    longer[task->successor_count++] = to;
    task->successors = longer;
    return true;
}

static inline void graph_destroy(struct graph *graph)
{
    for (int task = 0; task < graph->count; task++)
        free(graph->tasks[task].successors);
    free(graph);
}

#endif
