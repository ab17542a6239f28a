/* Task 1, by a depth-first search that remembers the costliest path from each task. */
#include "measure.h"

static long longest_from(const struct graph *graph, long *known, int task)
{
    if (known[task])
        return known[task];
    const struct task *from = &graph->tasks[task];
    long rest = 0;
    for (int i = 0; i < from->successor_count; i++) {
        long path = longest_from(graph, known, from->successors[i]);
        if (path > rest)
            rest = path;
    }
    return known[task] = from->cost + rest;
}

bool graph_measure(const struct graph *graph, struct measures *measures)
{
    *measures = (struct measures){0};
    if (graph->count == 0)
        return true;
    long *known = calloc((size_t)graph->count, sizeof *known);
    if (!known)
        return false;
    for (int task = 0; task < graph->count; task++) {
        measures->work += graph->tasks[task].cost;
        long path = longest_from(graph, known, task);
        if (path > measures->critical_path)
            measures->critical_path = path;
    }
    measures->concurrency = (double)measures->work / (double)measures->critical_path;
    free(known);
    return true;
}
