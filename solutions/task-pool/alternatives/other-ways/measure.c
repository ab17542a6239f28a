/* Task 1 by recursion from the far end, with each task's result kept. */
#include "measure.h"

/* The costliest path that starts at the task. 0 in `known` means not yet found. */
static long longest_from(const struct graph *graph, int number, long *known)
{
    const struct task *task = &graph->tasks[number];
    if (known[number] == 0) {
        long rest = 0;
        for (int i = 0; i < task->successor_count; i++) {
            const long length = longest_from(graph, task->successors[i], known);
            rest = length > rest ? length : rest;
        }
        known[number] = task->cost + rest;
    }
    return known[number];
}

bool graph_measure(const struct graph *graph, struct measures *measures)
{
    long *known = calloc((size_t)graph->count + 1, sizeof *known);
    if (!known)
        return false;
    long work = 0;
    long longest = 0;
    for (int task = 0; task < graph->count; task++) {
        const long length = longest_from(graph, task, known);
        longest = length > longest ? length : longest;
        work += graph->tasks[task].cost;
    }
    free(known);
    *measures = (struct measures){work, longest, work > 0 ? (double)work / (double)longest : 0};
    return true;
}
